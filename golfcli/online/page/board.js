// The felt: each seat's cards, and the piles. Elements are kept, so that focus stays put.

import { cardElement, GAP, HIDDEN, pointsNote, spoken } from "./cards.js";
import { all, byId, coloured, counted, html, last, setText, signed } from "./dom.js";
import { fitCards } from "./fit.js";

const CHANGES = ["flipped", "placed", "kept", "penalized", "traded", "received", "looked", "exposed"];

/** @type {HTMLElement[]} */
let seats = [];
let seating = "";
let drawnRules = "";
let layout = { rows: 1, columns: 1 };
/** The places that each player's last turn touched, with who touched them. @type {Map<Place, Seat>} */
let changed = new Map();
/** @type {Seat | null} */
let mover = null;

/** @param {Seat | null} seat @param {number | string} cell */
export const placeName = (seat, cell) => `${seat}:${cell}`;
/** @param {Place} name @returns {HTMLElement | undefined} */
export const placeAt = (name) => all(`[data-at="${name}"]`)[0];

/** Whether a card lies face down, and is shown to this viewer all the same.
 * @param {Table} table @param {Seat} seat @param {number} index */
export const isPrivate = ({ board, view }, seat, index) =>
  ![HIDDEN, GAP].includes(board[seat].cards[index]) && !view.face_up[seat][index];

/** "your card 3", or "Bob's card 3".
 * @param {Place} place @param {Table} table */
export function placeInWords(place, { seat, players }) {
  const [owner, cell] = place.split(":").map(Number);
  return `${owner === seat ? "your" : `${players[owner].name}'s`} card ${cell}`;
}

/** @param {Welcome["rules"]} rules */
export function setLayout(rules) {
  if (JSON.stringify(rules) !== drawnRules) seating = "";
  [layout, drawnRules] = [rules.layout, JSON.stringify(rules)];
}

/** @param {Table} table */
export function noteChanges({ events, first_event }) {
  if (first_event === 0) [changed, mover] = [new Map(), null];
  for (const { type, seat, cell, move } of events) {
    // The opening flips are no news, so nobody counts as moving until a card is picked up.
    if (type === "drew" || type === "took") {
      mover = seat;
      for (const [place, toucher] of changed) if (toucher === mover) changed.delete(place);
    } else if (mover !== null) {
      if (move) mover = seat;
      if (CHANGES.includes(type)) changed.set(placeName(seat, cell), mover);
    }
  }
}

/** While a finished hole `isCounting`, the piles stay, and each plate has the count so far.
 * @param {Table} table */
export function drawBoard(table, isCounting = false) {
  const isScored = table.result !== null && !isCounting;
  if (seating !== `${table.seat} of ${table.players.length}`) layOutSeats(table);
  seats.forEach((element, seat) => {
    drawPlate(element, seat, table, isScored);
    drawCards(element.children[1], seat, table);
  });
  byId("piles").hidden = isScored;
  drawPiles(table);
  const columns = table.board.map((each) => Math.ceil(each.cards.length / layout.rows));
  fitCards(`${seating} ${layout.rows} ${columns} ${isScored && table.result?.sums}`, table.players.length, isScored);
  if (table.waiting_for.length === 1) seats[table.waiting_for[0]].scrollIntoView({ block: "nearest" });
}

/** The others go clockwise from the viewer's left, as they play.
 * @param {Table} table */
function layOutSeats({ seat: own, players }) {
  seating = `${own} of ${players.length}`;
  seats = players.map((_, seat) =>
    coloured(html("section", { class: "seat" }, html("h2", { class: "plate" }), html("div", { class: "grid" })), seat),
  );
  byId("others").replaceChildren(...seats.slice((own ?? -1) + 1), ...seats.slice(0, own ?? 0));
  byId("own").replaceChildren(...(own === null ? [] : [seats[own]]));
}

/** @param {Seat} seat @param {Table} table @param {boolean} hasWon */
function tagsOf(seat, table, hasWon) {
  const player = table.players[seat];
  const { sides, out, left } = table.standings;
  const team = sides.findIndex((side) => side.seats.length > 1 && side.seats.includes(seat));
  const isPartner = seat !== table.seat && sides[team]?.seats.some((each) => each === table.seat);
  if (left.includes(seat)) return ["left"];
  if (!table.board[seat].cards.length) return [out.includes(seat) ? "out" : "not dealt in"];
  return [
    hasWon && "★ won",
    team >= 0 && (isPartner ? "partner" : `team ${team + 1}`),
    table.view.closer === seat && "closed",
    player.bot && player.bot !== player.name ? `${player.bot} plays` : player.guest && !player.connected && "away",
    player.ready && (out.includes(seat) ? "out" : "ready"),
  ].filter(Boolean);
}

/** @param {HTMLElement} element @param {Seat} seat @param {Table} table @param {boolean} isScored */
function drawPlate(element, seat, table, isScored) {
  const hasCards = table.board[seat].cards.length > 0;
  const hasWon = isScored && last(table.standings.hole_winners).includes(seat);
  const points = (isScored ? last(table.scores)[seat] : table.board[seat].showing) ?? 0;
  element.classList.toggle("to-move", table.waiting_for.includes(seat));
  element.classList.toggle("best", hasWon);
  element.classList.toggle("absent", !hasCards);
  const figure = isScored ? "scored" : "showing";
  element.children[0].replaceChildren(
    html("bdi", { class: "name" }, table.players[seat].name),
    html("span", { class: "unseen" }, `${seat === table.seat ? " (you)" : ""}, ${hasCards ? figure : ""} `),
    ...(hasCards ? [html("b", { title: isScored ? "This hole's score" : "What shows" }, signed(points))] : []),
    html("span", { class: "tags" }, ...tagsOf(seat, table, hasWon).map((tag) => html("i", {}, ` ${tag}`))),
  );
}

/** Cards beyond those that were dealt go in new columns, so that no other card moves.
 * @param {Seat} seat @param {number} index */
function newCell(seat, index) {
  const { rows, columns } = layout;
  const isDealt = index < rows * columns;
  const row = 1 + (isDealt ? Math.floor(index / columns) : index % rows);
  const column = 1 + (isDealt ? index % columns : Math.floor(index / rows));
  const data = {
    "data-at": placeName(seat, index + 1),
    "data-number": index + 1,
    "data-row": row,
    "data-column": column,
  };
  const cell = html("button", { class: "place", ...data });
  cell.style.gridArea = `${row} / ${column}`;
  return cell;
}

/** @param {Element} grid @param {Seat} seat @param {Table} table */
function drawCards(grid, seat, table) {
  const { view, result } = table;
  const { cards, matched } = table.board[seat];
  const cancelled = result?.layouts[seat]?.matches.flatMap((match) => (match.replaces_values ? match.cells : []));
  while (grid.children.length > cards.length) grid.lastChild?.remove();
  cards.forEach((card, index) => {
    const at = placeName(seat, index + 1);
    const cell = placeAt(at) ?? grid.appendChild(newCell(seat, index));
    const states = {
      private: isPrivate(table, seat, index),
      matched: matched.includes(index + 1),
      struck: Boolean(cancelled?.includes(index + 1)),
      changed: changed.has(at) && view.phase !== "over",
    };
    for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, holds);
    const whose = seat === table.seat ? "Your" : `${table.players[seat].name}'s`;
    const where = layout.rows > 1 && `row ${cell.dataset.row}, column ${cell.dataset.column}`;
    const notes = [states.private && "face down", states.matched && "in a match", states.struck && "cancelled", where];
    fill(cell, [card], `${whose} card ${index + 1}`, notes);
  });
}

/** @param {Table} table */
function drawPiles({ view, players, seat }) {
  const isHeld = view.phase.startsWith("holding");
  const holder = view.to_move === seat ? "Your card" : `${players[view.to_move].name} holds`;
  fill(byId("stock"), Array(Math.min(view.stock, 2)).fill(HIDDEN), `Stock of ${counted(view.stock, "card")}`);
  fill(byId("discard"), view.discards.slice(-2), "Discard pile");
  fill(byId("hand"), isHeld ? [view.holding ?? HIDDEN] : [], isHeld ? holder : "Hand");
  setText("stock-label", `${view.stock} left`);
  setText("hand-label", isHeld ? holder : "Hand");
}

/** `cards` lie one on another, the top last.
 * @param {HTMLElement} place @param {string[]} cards @param {string} title @param {(string | false)[]} notes */
function fill(place, cards, title, notes = []) {
  const top = last(cards) ?? GAP;
  const points = pointsNote(top);
  const worth = points !== null && counted(points, "point");
  place.dataset.description = `${title}: ${[spoken(top), worth, ...notes].filter(Boolean).join(", ")}`;
  place.setAttribute("aria-label", place.dataset.description);
  if (place.dataset.cards === cards.join(" ")) return;
  place.dataset.cards = cards.join(" ");
  place.replaceChildren(...cards.filter((card) => card !== GAP).map(cardElement));
  if (points !== null)
    place.lastElementChild?.append(html("span", { class: "points", "aria-hidden": true }, signed(points)));
}
