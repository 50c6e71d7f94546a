// The moves that the host offers, as cards to tap, buttons and keys.

import { placeAt, placeName } from "./board.js";
import { byId, html } from "./dom.js";

const isOnCell = (choice) => /^\d/.test(choice.at ?? "");

let offer = { choices: [], buttons: [], seat: null, play: null };
// Where a tap on a card could mean several things, the label of the one that is meant.
let mode = null;
let suggested = null;

// `buttons` are more things to do, each a label and a function.
export function offerChoices(choices, buttons, seat, play) {
  if (JSON.stringify(choices) !== JSON.stringify(offer.choices)) mode = suggested = null;
  offer = { choices, buttons, seat, play };
  draw();
}

export function suggest(move) {
  suggested = offer.choices.find((choice) => choice.move === move);
  if (suggested && isOnCell(suggested)) mode = suggested.label;
  draw();
  return suggested;
}

const modes = () => [...new Set(offer.choices.filter(isOnCell).map((choice) => choice.label))];
const openChoices = () => offer.choices.filter((each) => !isOnCell(each) || each.label === (mode ?? modes()[0]));
const choiceAt = (place) => openChoices().find((choice) => choice.at === place.dataset.at);

function draw() {
  const focused = document.activeElement;
  const wasOnButton = byId("actions").contains(focused);
  for (const place of document.querySelectorAll("[data-at]")) {
    const choice = choiceAt(place);
    place.classList.toggle("open", Boolean(choice));
    place.classList.toggle("suggested", Boolean(choice) && choice.move === suggested?.move);
    place.tabIndex = choice && isOnCell(choice) ? 0 : -1;
    place.setAttribute("aria-disabled", !choice);
    place.setAttribute("aria-label", [choice?.label, place.dataset.description].filter(Boolean).join(". "));
  }
  const switches = modes().length > 1 ? modes().map(modeSwitch) : [];
  const moves = offer.choices.filter((choice) => !isOnCell(choice));
  byId("actions").replaceChildren(
    ...(switches.length ? [html("div", { class: "modes", role: "group", "aria-label": "What a card does" }, ...switches)] : []),
    ...moves.map((choice) => button(choice.label, () => offer.play(choice.move), choice.move === suggested?.move ? "primary suggested" : "primary")),
    ...offer.buttons.map(([label, act, style]) => button(label, act, style)),
  );
  // From the prompt, Tab leads to the new choices, and a second Enter does nothing by mistake.
  if (wasOnButton) {
    const same = [...byId("actions").querySelectorAll("button")].find((each) => each.textContent === focused.textContent);
    (same ?? byId("prompt")).focus({ preventScroll: true });
  }
}

function button(label, act, style = "") {
  const element = html("button", { class: style }, label);
  // The second click of a double one would land on whichever button came next.
  element.onclick = (event) => event.detail > 1 || act();
  return element;
}

function modeSwitch(label) {
  const element = button(label, () => {
    mode = label;
    draw();
  });
  element.setAttribute("aria-pressed", label === (mode ?? modes()[0]));
  return element;
}

byId("felt").addEventListener("click", (event) => {
  const place = event.target.closest("[data-at]");
  const choice = place && event.detail < 2 && choiceAt(place);
  if (choice) offer.play(choice.move);
});

// A digit plays that card of one's own, and a letter the button that begins with it.
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, dialog")) return;
  const buttons = [...byId("actions").children].filter((each) => each.matches("button"));
  const target = /^[1-9]$/.test(event.key)
    ? placeAt(placeName(offer.seat, event.key))
    : buttons.find((each) => each.textContent[0].toLowerCase() === event.key.toLowerCase());
  target?.click();
});
