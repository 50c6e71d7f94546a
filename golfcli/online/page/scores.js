// The scorecard, and a hole explained.

import { byId, html, setText } from "./dom.js";

const signed = (points) => String(points).replace("-", "−");

const cell = (points, style) => html("td", { class: style }, points === null ? "–" : signed(points));

function row(name, cells, style) {
  return html("tr", { class: style }, html("th", { scope: "row" }, html("bdi", {}, name)), ...cells);
}

// A team's row has its players' under it.
function rowsOf({ seats, scores: sideScores }, number, { players, scores, standings, view }) {
  const [first] = seats;
  const leads = scores.length > 0 && standings.places[first] === 1;
  const isGone = !leads && [...standings.out, ...standings.left].includes(first);
  const cells = sideScores.map((points, hole) => cell(points, standings.hole_winners[hole].includes(first) ? "lowest" : ""));
  const name = seats.length > 1 ? `Team ${number + 1}` : players[first].name;
  const own = row(name, [...cells, cell(view.totals[first], leads ? "total lowest" : "total")], isGone ? "gone" : "");
  const partner = (seat) => row(players[seat].name, [...scores.map((hole) => cell(hole[seat], "")), html("td", { class: "total" })], "partner");
  return [own, ...(seats.length > 1 ? seats.map(partner) : [])];
}

export function drawScorecard(table) {
  const { scores, standings } = table;
  const headings = ["Hole", ...scores.map((_, index) => String(index + 1)), standings.heading];
  const rows = standings.sides.flatMap((side, number) => rowsOf(side, number, table));
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))));
  const card = html("table", {}, head, html("tbody", {}, ...rows));
  const box = byId("scorecard");
  if (card.isEqualNode(box.firstChild)) return;
  box.replaceChildren(card);
  box.scrollLeft = box.scrollWidth;
}

export function drawResult({ result, standings, view, over }) {
  byId("result").hidden = result === null;
  if (result === null) return;
  const order = ({ seats, scores: own }) => (over ? standings.places[seats[0]] : own.at(-1));
  const sides = standings.sides.filter((side) => side.scores.at(-1) !== null);
  const seats = sides.sort((one, other) => order(one) - order(other)).flatMap((side) => side.seats);
  byId("verdict").hidden = !over;
  setText("verdict", result.verdict ?? "");
  setText("ending", [result.ending, ...(over ? [] : standings.notes.filter((note) => !result.ending.includes(note)))].join(" "));
  byId("sums").replaceChildren(
    ...seats.map((seat) =>
      html("li", {}, html("span", {}, result.sums[seat]), html("b", {}, html("small", {}, `${standings.heading.toLowerCase()} `), signed(view.totals[seat]))),
    ),
  );
}
