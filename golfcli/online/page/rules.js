// The rules in words, as the host wrote them.

import { cardElement, spoken } from "./cards.js";
import { byId, html, setText } from "./dom.js";

const KEYS =
  "Tab moves among the legal moves, and Enter plays one. A digit plays that card of your own, " +
  "and the first letter of a button presses it. A dot marks a card that was touched in the last round.";

export function drawRules({ rules, handbook, reminders }) {
  setText("rules-title", `The rules of ${rules.name}`);
  const chapters = [...handbook, { title: "On this page", blocks: [{ text: KEYS }] }];
  byId("chapters").replaceChildren(
    ...chapters.flatMap(({ title, blocks }) => [html("h3", {}, title), ...blocks.map(block)]),
  );
  byId("reminders").replaceChildren(...reminders.map((text) => html("li", {}, text)));
}

function block({ text, example, values }) {
  if (values) {
    const pairs = values.map(([card, points]) => html("div", {}, html("dt", {}, card), html("dd", {}, String(points))));
    return html("dl", {}, ...pairs);
  }
  if (!example) return html("p", {}, text);
  const place = (card) => html("span", { class: "place", role: "img", "aria-label": spoken(card) }, cardElement(card));
  const grid = html("div", { class: "grid" }, ...example.flat().map(place));
  grid.style.gridTemplateColumns = `repeat(${example[0].length}, auto)`;
  return html("figure", {}, grid, html("figcaption", {}, text));
}

byId("show-rules").onclick = () => byId("rules").showModal();
byId("rules").onclick = (event) => event.target === byId("rules") && byId("rules").close();
