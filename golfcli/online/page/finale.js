// The end of a game: the winner, the places, and a chart of the lead.

import { coloured, html, signed, svg } from "./dom.js";
import { sideName } from "./scores.js";
import { openSheet } from "./sheet.js";

const [WIDTH, HEIGHT] = [300, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, WIDTH - 10, 10, HEIGHT - 20];
const MOST_HOLES_LABELLED = 9;

/** @param {Table} table @param {Result} result @param {[string, () => unknown]} [rematch] */
export function showFinale(table, { verdict, behind }, rematch) {
  const { standings, view, seat } = table;
  /** @param {Side} side */
  const placeOf = (side) => standings.places[side.seats[0]];
  const ranked = [...standings.sides].sort((one, other) => placeOf(one) - placeOf(other));
  const winners = ranked.filter((side) => standings.winners.includes(side.seats[0]));
  const hasWon = standings.winners.some((winner) => winner === seat);
  const places = ranked.map((side) => {
    const name = html("bdi", { class: "dot" }, sideName(side, table));
    const total = html("b", {}, signed(view.totals[side.seats[0]]));
    return coloured(html("li", {}, html("span", {}, `${placeOf(side)} `), name, " ", total), side.seats[0]);
  });
  const body = [html("p", {}, verdict), html("ol", { class: "places" }, ...places)];
  if (behind && behind.length > 1) body.splice(1, 0, leadChart(table, behind));
  const title = winners.length > 1 ? "A shared win" : `${hasWon ? "You" : sideName(winners[0], table)} won`;
  openSheet({ name: "finale", title: `${title}!`, body, close: "See the cards", action: rematch });
}

/** A line for each side. The leader's runs along the top, and the others hang below by their gap.
 * @param {Table} table @param {(number | null)[][]} behind */
function leadChart(table, behind) {
  const { sides } = table.standings;
  const deepest = behind.flat().reduce((most, gap) => Math.max(Number(most), Number(gap)), 1) ?? 1;
  /** @param {number} hole */
  const x = (hole) => LEFT + ((RIGHT - LEFT) * hole) / (behind.length - 1);
  /** @param {number} gap */
  const y = (gap) => TOP + ((BOTTOM - TOP) * gap) / deepest;
  const lines = sides.map((side, index) => {
    const points = behind.flatMap((gaps, hole) => (gaps[index] === null ? [] : `${x(hole)},${y(gaps[index])}`));
    // The last point comes twice, so that a side with one hole still has a dot.
    return coloured(
      svg("polyline", { points: [...points, ...points.slice(-1)].join(" "), pathLength: 1 }),
      side.seats[0],
    );
  });
  const step = Math.ceil(behind.length / MOST_HOLES_LABELLED);
  const holes = behind.map((_, hole) => hole % step === 0 && svg("text", { x: x(hole), y: HEIGHT - 4 }, `${hole + 1}`));
  const axes = [0, deepest].flatMap((gap) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(gap), y2: y(gap) }),
    svg("text", { x: LEFT / 2, y: y(gap) + 4 }, gap ? `${gap}` : "lead"),
  ]);
  const leaders = behind.map((gaps, hole) => `hole ${hole + 1}, ${sideName(sides[gaps.indexOf(0)], table)}`);
  const label = `Who led after each hole: ${leaders.join("; ")}`;
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...axes,
    ...holes,
    ...lines,
  );
  return html(
    "figure",
    { class: "chart" },
    chart,
    html("figcaption", {}, "How far behind the leader, after each hole"),
  );
}
