// The scorecard, and a hole explained.

import { byId, coloured, html, last, listed, setText, showingMore, signed } from "./dom.js";

const noteOverflow = showingMore(byId("result-text"));

/** @param {Side} side @param {Table} table */
export const sideName = ({ seats }, { players }) => listed(seats.map((seat) => players[seat].name));

/** @param {Table} table @param {Seat} seat @param {number} hole */
const resetAfter = ({ standings }, seat, hole) =>
  standings.resets.find((each) => each.seat === seat && each.hole === hole);

/** @param {number | null} points */
const cell = (points, style = "") => html("td", { class: style }, points === null ? "–" : signed(points));

/** @param {string} name @param {Seat} seat @param {HTMLElement[]} cells @param {string} style */
const row = (name, seat, cells, style) =>
  coloured(
    html("tr", { class: style }, html("th", { scope: "row" }, html("bdi", { class: "dot" }, name)), ...cells),
    seat,
  );

/** A team's row has its players' under it.
 * @param {Side} side @param {number} number @param {Table} table */
function rowsOf({ seats, scores: sideScores }, number, table) {
  const { players, scores, standings, view } = table;
  const [first] = seats;
  const leads = scores.length > 0 && standings.places[first] === 1;
  const isGone = !leads && [...standings.out, ...standings.left].includes(first);
  const cells = sideScores.map((points, hole) => {
    const each = cell(points, standings.hole_winners[hole].includes(first) ? "lowest" : "");
    each.append(resetAfter(table, first, hole + 1) ? "*" : "");
    return each;
  });
  const name = seats.length > 1 ? `Team ${number + 1}` : players[first].name;
  const own = row(name, first, [...cells, cell(view.totals[first], leads ? "lowest" : "")], isGone ? "gone" : "");
  /** @param {Seat} seat */
  const partner = (seat) =>
    row(players[seat].name, seat, [...scores.map((hole) => cell(hole[seat])), html("td")], "partner");
  return [own, ...(seats.length > 1 ? seats.map(partner) : [])];
}

/** @param {Table} table */
export function drawScorecard(table) {
  const { scores, standings } = table;
  const headings = ["Hole", ...scores.map((_, index) => String(index + 1)), standings.heading];
  const rows = standings.sides.flatMap((side, number) => rowsOf(side, number, table));
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))));
  const card = html("table", {}, head, html("tbody", {}, ...rows));
  const resets = standings.sides.flatMap((side) =>
    standings.resets
      .filter((reset) => reset.seat === side.seats[0])
      .map(({ hole, from, to }) => `* ${sideName(side, table)}: ${from} after hole ${hole}, reset to ${to}.`),
  );
  setText("resets", resets.join(" "));
  const box = byId("scorecard");
  if (card.isEqualNode(box.firstChild)) return;
  box.replaceChildren(card);
  box.scrollLeft = box.scrollWidth;
}

/** @param {Table} table @param {Seat} seat @param {string} sum */
function sumLine(table, seat, sum) {
  const reset = resetAfter(table, seat, table.scores.length);
  const total = html(
    "span",
    { class: "total" },
    `${table.standings.heading.toLowerCase()} `,
    reset ? `${signed(reset.from)}, reset to ` : null,
    html("b", {}, signed(table.view.totals[seat])),
  );
  const line = html(
    "li",
    { class: seat === table.seat ? "own" : "" },
    html("span", { class: "dot" }, sum.replace(" = ", " =\u00a0")),
    " ",
    total,
  );
  return coloured(line, seat);
}

/** The viewer's own line comes first, and then the others from the lowest score.
 * @param {Table} table */
export function drawResult(table) {
  const { result, standings, over } = table;
  byId("result").hidden = result === null;
  if (result === null) return;
  const sides = standings.sides.filter((side) => last(side.scores) !== null);
  const ranked = sides.sort((one, other) => Number(last(one.scores)) - Number(last(other.scores)));
  const seats = ranked
    .flatMap((side) => side.seats)
    .sort((one, other) => +(other === table.seat) - +(one === table.seat));
  const notes = over ? [] : standings.notes.filter((note) => !result.ending.includes(note));
  setText("ending", [result.ending, ...notes].join(" "));
  byId("sums").replaceChildren(...seats.map((seat) => sumLine(table, seat, result.sums[seat] ?? "")));
  noteOverflow();
}
