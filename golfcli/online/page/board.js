// The felt: each seat's cards, and the piles. Elements are kept, so that focus stays put.

import { GAP, HIDDEN, cardElement, pointsNote, spoken } from "./cards.js";
import { byId, counted, html, setText } from "./dom.js";
import { fitCards } from "./fit.js";

let seats = [];
let seating = "";

export const placeName = (seat, cell) => `${seat}:${cell}`;
export const placeAt = (name) => document.querySelector(`[data-at="${name}"]`);

export function drawBoard(table, layout, changed) {
  if (seating !== `${table.seat} of ${table.players.length}`) layOutSeats(table);
  seats.forEach((element, seat) => {
    drawPlate(element, seat, table);
    drawCards(element.lastChild, seat, table, layout, changed);
  });
  drawPiles(table);
  const sizes = table.board.map((each) => Math.ceil(each.cards.length / layout.rows));
  fitCards(`${seating} ${sizes} ${table.result?.sums}`, table.players.length, table.result !== null);
}

// The others go clockwise from the viewer's left, as they play.
function layOutSeats({ seat: own, players }) {
  seating = `${own} of ${players.length}`;
  seats = players.map(() =>
    html("section", { class: "seat" }, html("h2", { class: "plate" }), html("div", { class: "grid" })),
  );
  byId("others").replaceChildren(...seats.slice((own ?? -1) + 1), ...seats.slice(0, own ?? 0));
  byId("own").replaceChildren(...(own === null ? [] : [seats[own]]));
}

function tagsOf(seat, table) {
  const player = table.players[seat];
  const { sides, out, left } = table.standings;
  const team = sides.findIndex((side) => side.seats.length > 1 && side.seats.includes(seat));
  const isDealtIn = table.board[seat].cards.length > 0;
  if (left.includes(seat)) return ["left"];
  if (!isDealtIn) return [out.includes(seat) ? "out" : "not dealt in"];
  return [
    team >= 0 && (seat !== table.seat && sides[team].seats.includes(table.seat) ? "partner" : `team ${team + 1}`),
    table.view.closer === seat && "closed",
    player.bot && player.bot !== player.name ? `${player.bot} plays` : player.guest && !player.connected && "away",
    player.ready && (out.includes(seat) ? "out" : "ready"),
  ].filter(Boolean);
}

function drawPlate(element, seat, table) {
  const { result } = table;
  const { name } = table.players[seat];
  const points = result ? table.scores.at(-1)[seat] : table.board[seat].showing;
  element.classList.toggle("to-move", table.waiting_for.includes(seat));
  element.classList.toggle("best", result !== null && table.standings.hole_winners.at(-1).includes(seat));
  const hasCards = table.board[seat].cards.length > 0;
  element.classList.toggle("absent", !hasCards);
  const figure = result ? "scored" : "showing";
  element.firstChild.replaceChildren(
    html("bdi", { class: "name" }, name),
    html("span", { class: "unseen" }, `${seat === table.seat ? " (you)" : ""}, ${hasCards ? figure : ""} `),
    ...(hasCards ? [html("b", { title: result ? "This hole's score" : "What shows" }, String(points))] : []),
    html("span", { class: "tags" }, ...tagsOf(seat, table).map((tag) => html("i", {}, ` ${tag}`))),
  );
}

// Cards beyond those that were dealt go in new columns, so that no other card moves.
function newCell(at, index, { rows, columns }) {
  const cell = html("button", { class: "place", "data-at": at });
  const isDealt = index < rows * columns;
  cell.style.gridRow = 1 + (isDealt ? Math.floor(index / columns) : index % rows);
  cell.style.gridColumn = 1 + (isDealt ? index % columns : Math.floor(index / rows));
  return cell;
}

function drawCards(grid, seat, table, layout, changed) {
  const { view, result } = table;
  const { name } = table.players[seat];
  const { cards, matched } = table.board[seat];
  while (grid.children.length > cards.length) grid.lastChild.remove();
  cards.forEach((card, index) => {
    const at = placeName(seat, index + 1);
    const cell = grid.children[index] ?? grid.appendChild(newCell(at, index, layout));
    const states = {
      private: card !== HIDDEN && !view.face_up[seat][index],
      matched: matched.includes(index + 1),
      chosen: view.target === at || view.marked.includes(at),
      changed: changed.has(at) && !result,
    };
    for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, holds);
    const notes = [states.private && "face down", states.matched && "in a match", states.chosen && "chosen"];
    const whose = seat === table.seat ? "Your" : `${name}'s`;
    fill(cell, [card], `${whose} card ${index + 1}`, notes);
  });
}

function drawPiles({ view, players, seat, result }) {
  const isHeld = view.phase.startsWith("holding");
  const holder = view.to_move === seat ? "Your card" : `${players[view.to_move].name} holds`;
  byId("piles").hidden = result !== null;
  fill(byId("stock"), Array(Math.min(view.stock, 2)).fill(HIDDEN), `Stock of ${counted(view.stock, "card")}`);
  fill(byId("discard"), view.discards.slice(-2), "Discard pile");
  fill(byId("hand"), isHeld ? [view.holding ?? HIDDEN] : [], isHeld ? holder : "Hand");
  setText("stock-label", `${view.stock} left`);
  setText("hand-label", isHeld ? holder : "Hand");
}

// `cards` lie one on another, the top last.
function fill(place, cards, title, notes = []) {
  const top = cards.at(-1) ?? GAP;
  const points = pointsNote(top);
  const worth = points !== null && counted(points, "point");
  place.dataset.description = `${title}: ${[spoken(top), worth, ...notes].filter(Boolean).join(", ")}`;
  place.setAttribute("aria-label", place.dataset.description);
  if (place.dataset.cards === cards.join(" ")) return;
  place.dataset.cards = cards.join(" ");
  place.replaceChildren(...cards.filter((card) => card !== GAP).map(cardElement));
  if (worth) place.lastChild.append(html("span", { class: "points" }, String(points).replace("-", "−")));
}
