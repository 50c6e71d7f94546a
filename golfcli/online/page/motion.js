// Shows what a message's events did. The board is already drawn as it ends up.

import { placeAt, placeName } from "./board.js";
import { HIDDEN, cardElement } from "./cards.js";
import { byId, html } from "./dom.js";

const FLIGHT_MS = 420;
const SHOWN_MS = 1700;
const EASE = "cubic-bezier(.3, .1, .2, 1)";
// For each event, where its card goes from and to. "cell" is the event's own.
const FLIGHTS = {
  drew: ["stock", "hand"],
  took: ["discard", "hand"],
  discarded: ["hand", "discard"],
  placed: ["hand", "cell"],
  kept: ["hand", "cell"],
  penalized: ["stock", "cell"],
  redrawn: ["stock", "cell"],
  "swapped-out": ["cell", "discard"],
  snapped: ["cell", "discard"],
  removed: ["cell", "discard"],
  withdrawn: ["cell", "discard"],
  reshuffled: ["discard", "stock"],
};
// A trade and a gift each come as two events, one for each cell.
const SECOND_HALVES = ["traded", "received"];
const CHANGES = ["flipped", "placed", "kept", "penalized", "traded", "received", "looked", "exposed"];

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const cellOf = (event) => placeAt(placeName(event.seat, event.cell));
const topCard = (place) => place.lastElementChild;

// The places that each player's last turn touched, with who touched them.
export const changed = new Map();
let mover = null;

export function noteChanges(table) {
  if (table.first_event === 0) changed.clear();
  for (const event of table.events) {
    if (event.move) mover = event.seat;
    if (event.type === "drew" || event.type === "took") {
      for (const [place, seat] of changed) if (seat === mover) changed.delete(place);
    } else if (CHANGES.includes(event.type) && table.view.on_turn !== null) {
      changed.set(placeName(event.seat, event.cell), mover);
    }
  }
}

// Returns for how many milliseconds the next change should wait.
export function animate(events) {
  if (events[0]?.type === "dealt") return prefersStillness.matches ? 0 : deal();
  let longest = 0;
  events.forEach((event, index) => {
    const before = events[index - 1];
    // A card that is shown to all, and stays face down, must be seen even without motion.
    if (event.type === "exposed") longest = Math.max(longest, expose(event));
    else if (!prefersStillness.matches) longest = Math.max(longest, move(event, before));
  });
  return longest;
}

function move(event, before) {
  if (event.type in FLIGHTS) {
    const [from, to] = FLIGHTS[event.type].map((name) => (name === "cell" ? cellOf(event) : byId(name)));
    return fly(cardElement(event.card ?? HIDDEN), from, to);
  }
  if (SECOND_HALVES.includes(event.type) && ["traded", "gave"].includes(before?.type)) {
    const [here, there] = [cellOf(event), cellOf(before)];
    if (event.type === "traded") fly(topCard(there)?.cloneNode(true), here, there, 2);
    return fly(topCard(here)?.cloneNode(true), there, here, 2);
  }
  if (event.type === "flipped" || event.type === "revealed") {
    return play(topCard(cellOf(event)), { transform: ["rotateY(90deg) scale(1.15)", "none"] });
  }
  if (event.type === "looked" || event.type === "peeked") {
    const lifted = "translateY(-16%) rotate(-6deg) scale(1.1)";
    return play(topCard(cellOf(event)), { transform: ["none", lifted, lifted, "none"] }, 2);
  }
  return 0;
}

function play(element, keyframes, slowness = 1) {
  element?.animate(keyframes, { duration: FLIGHT_MS * slowness, easing: EASE });
  return FLIGHT_MS * slowness;
}

const shift = (from, to) =>
  `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width})`;

function fly(card, from, to, slowness = 1) {
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  // The piles give way to the result when a hole ends.
  if (!card || !start.width || !end.width) return 0;
  if (to.id !== "stock") play(topCard(to), { visibility: ["hidden", "hidden"] }, slowness);
  const ghost = html("div", { class: "ghost", "aria-hidden": true }, card);
  Object.assign(ghost.style, { left: `${end.left}px`, top: `${end.top}px`, width: `${end.width}px` });
  document.body.append(ghost);
  setTimeout(() => ghost.remove(), FLIGHT_MS * slowness);
  return play(ghost, { transform: [shift(start, end), "none"] }, slowness);
}

function expose(event) {
  const card = cardElement(event.card);
  card.classList.add("wrong");
  cellOf(event).append(card);
  setTimeout(() => card.remove(), SHOWN_MS);
  return SHOWN_MS;
}

function deal() {
  const stock = byId("stock").getBoundingClientRect();
  const cards = [...document.querySelectorAll(".seat .card")];
  const boxes = cards.map((card) => card.getBoundingClientRect());
  cards.forEach((card, index) => {
    const timing = { duration: FLIGHT_MS, delay: (FLIGHT_MS * index) / cards.length, easing: EASE, fill: "backwards" };
    card.animate({ transform: [shift(stock, boxes[index]), "none"], transformOrigin: ["0 0", "0 0"] }, timing);
  });
  return 2 * FLIGHT_MS;
}
