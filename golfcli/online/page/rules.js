// The rules in words, as the host wrote them: three lines on a first visit, and in full on request.

import { cardElement, spoken } from "./cards.js";
import { byId, html, setText, signed } from "./dom.js";
import { openSheet } from "./sheet.js";
import { recall, remember } from "./storage.js";

const ON_THIS_PAGE = [
  "Tap a lit card or a button. A card in a red frame lies face down, and you have seen it. " +
    "A blue dot marks one that was touched in the last round. While others move, a tap on the table skips ahead.",
  "Tab moves among the legal moves, the arrows move about a layout, and Enter plays a card. A number plays " +
    "that card of your own, the first letter of a button presses it, and Escape takes back a mark.",
  "Once you have a seat, the address of this page is your own. It opens your seat in any browser, so do not pass it on.",
];

/** @type {Welcome} */
let welcome;

const guide = () => html("ol", { class: "guide" }, ...welcome.guide.map((line) => html("li", {}, line)));

/** @param {Welcome} message */
export function setRules(message) {
  welcome = message;
  setText("game", message.rules.name);
  setText("aim", `${message.aim}.`);
  byId("reminders").replaceChildren(...message.reminders.map((text) => html("li", {}, text)));
}

/** Once in this browser for each game. */
export function showGuideOnce() {
  const key = `guided ${welcome.rules.name}${welcome.memory ? " from memory" : ""}`;
  if (recall(key)) return;
  remember(key, "true");
  openSheet({ name: "guide", title: `How to play ${welcome.rules.name}`, body: [guide()], close: "Got it" });
}

function showRules() {
  const chapters = [...welcome.handbook, { title: "On this page", blocks: ON_THIS_PAGE.map((text) => ({ text })) }];
  const body = chapters.flatMap(({ title, blocks }) => [html("h3", {}, title), ...blocks.map(block)]);
  openSheet({ name: "rules", title: `The rules of ${welcome.rules.name}`, body: [guide(), ...body] });
}

/** @param {Block} block */
function block({ text = "", example, values }) {
  if (values) {
    const pairs = values.map(([card, points]) => html("div", {}, html("dt", {}, card), html("dd", {}, signed(points))));
    return html("dl", {}, ...pairs);
  }
  if (!example) return html("p", {}, text);
  /** @param {string} card */
  const place = (card) => html("span", { class: "place", role: "img", "aria-label": spoken(card) }, cardElement(card));
  const grid = html("div", { class: "grid", "data-face": "small" }, ...example.flat().map(place));
  grid.style.gridTemplateColumns = `repeat(${example[0].length}, auto)`;
  return html("figure", { class: "example" }, grid, html("figcaption", {}, text));
}

byId("show-rules").addEventListener("click", showRules);
