// Shows what a message's events did. The board is already drawn as it ends up.

import { placeAt, placeName } from "./board.js";
import { cardElement, HIDDEN } from "./cards.js";
import { all, html } from "./dom.js";
import { sizeCards } from "./fit.js";
import { isSkipping, prefersStillness } from "./pace.js";

export const FLIGHT_MS = 420;
const EXPOSED_MS = 1700;
const EASE = "cubic-bezier(.3, .1, .2, 1)";
/** For each event, where its card goes from and to. "cell" is the event's own.
 * @type {Record<string, string[]>} */
const FLIGHTS = {
  drew: ["stock", "hand"],
  took: ["discard", "hand"],
  discarded: ["hand", "discard"],
  placed: ["hand", "cell"],
  kept: ["hand", "cell"],
  penalized: ["stock", "cell"],
  "swapped-out": ["cell", "discard"],
  snapped: ["cell", "discard"],
  removed: ["cell", "discard"],
  reshuffled: ["discard", "stock"],
};
const LIFTED = "translateY(-16%) rotate(-6deg) scale(1.1)";

/** When a motion starts, and how long it takes.
 * @typedef {{ delay: number, duration: number }} Timing */

/** @param {CardEvent} event */
const cellOf = (event) => placeAt(placeName(event.seat, event.cell));

/** Plays each move after the one before. Returns how long that takes, with or without motion.
 * @param {CardEvent[]} events */
export function animate(events) {
  if (isSkipping()) return 0;
  let [delay, end] = [0, 0];
  events.forEach((event, index) => {
    const before = events[index - 1];
    if (event.type === "moved" || (event.type === "removed" && before?.type !== "removed")) delay = end;
    end = Math.max(end, delay + show(event, before, delay));
  });
  return end;
}

/** @param {CardEvent} event @param {CardEvent | undefined} before @param {number} delay */
function show(event, before, delay) {
  const [quick, slow] = [1, 2].map((times) => ({ delay, duration: times * FLIGHT_MS }));
  const cell = cellOf(event);
  if (event.type === "dealt") return deal();
  if (event.type === "exposed") return expose(event, delay);
  if (event.type in FLIGHTS) {
    const [from, to] = FLIGHTS[event.type].map((name) => (name === "cell" ? cell : placeAt(name)));
    return fly(cardElement(event.card ?? HIDDEN), from, to, quick);
  }
  // A trade and a gift each come as two events, one for each cell.
  if (before && (event.type === "received" || (event.type === "traded" && before.type === "traded"))) {
    const other = cellOf(before);
    if (event.type === "traded") fly(other?.lastElementChild?.cloneNode(true), cell, other, slow);
    return fly(cell?.lastElementChild?.cloneNode(true), other, cell, slow);
  }
  if (event.type === "flipped" || event.type === "revealed") return turnOver(cell, delay);
  if (event.type === "looked" || event.type === "peeked") {
    return play(cell?.lastElementChild, { transform: ["none", LIFTED, LIFTED, "none"] }, slow);
  }
  return 0;
}

/** @param {Element | undefined} cell */
export function turnOver(cell, delay = 0) {
  const keyframes = { transform: ["rotateY(90deg) scale(1.15)", "none"] };
  return play(cell?.lastElementChild, keyframes, { delay, duration: FLIGHT_MS });
}

/** @param {Element | undefined} cell */
export function pulse(cell) {
  play(cell?.lastElementChild, { transform: ["none", "scale(1.18)", "none"] }, { delay: 0, duration: FLIGHT_MS });
}

/** @param {Element | null | undefined} element @param {PropertyIndexedKeyframes} keyframes @param {Timing} timing */
function play(element, keyframes, timing) {
  if (!prefersStillness()) element?.animate(keyframes, { ...timing, easing: EASE, fill: "backwards" });
  return timing.duration;
}

/** @param {DOMRect} from @param {DOMRect} to */
const shift = (from, to) =>
  `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width}, ${from.height / to.height})`;

/** @param {Node | undefined} card @param {Element | undefined} from @param {Element | undefined} to @param {Timing} timing */
function fly(card, from, to, timing) {
  if (!card || !from || !to || prefersStillness()) return timing.duration;
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  if (to.id !== "stock") play(to.lastElementChild, { visibility: ["hidden", "hidden"] }, timing);
  const ghost = html("div", { class: "ghost", "aria-hidden": true }, card);
  Object.assign(ghost.style, { left: `${end.left}px`, top: `${end.top}px` });
  sizeCards(ghost, end.width, end.height < 1.2 * end.width);
  document.body.append(ghost);
  setTimeout(() => ghost.remove(), timing.delay + timing.duration);
  return play(ghost, { transform: [shift(start, end), "none"] }, timing);
}

/** A card that is shown to all, and stays face down, must be seen even without motion.
 * @param {CardEvent} event @param {number} delay */
function expose(event, delay) {
  const card = cardElement(event.card ?? HIDDEN);
  card.classList.add("wrong");
  setTimeout(() => cellOf(event)?.append(card), delay);
  setTimeout(() => card.remove(), delay + EXPOSED_MS);
  return EXPOSED_MS;
}

function deal() {
  const cards = all(".seat .card");
  cards.forEach((card, index) => {
    const keyframes = { transform: ["scale(.4) rotate(-25deg)", "none"], opacity: [0, 1] };
    play(card, keyframes, { delay: (FLIGHT_MS * index) / cards.length, duration: FLIGHT_MS });
  });
  return 2 * FLIGHT_MS;
}
