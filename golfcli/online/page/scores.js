// The scorecard, and a hole explained.

import { byId, html, setText } from "./dom.js";

const signed = (points) => String(points).replace("-", "−");

export function drawScorecard({ players, scores, view }) {
  const cell = (points, all, style = "") =>
    html("td", { class: `${style} ${scores.length && points === Math.min(...all) ? "lowest" : ""}` }, signed(points));
  const headings = ["Hole", ...scores.map((_, index) => String(index + 1)), "Total"];
  const rows = players.map((player, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("bdi", {}, player.name)),
      ...scores.map((hole) => cell(hole[seat], hole)),
      cell(view.totals[seat], view.totals, "total"),
    ),
  );
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))));
  const card = html("table", {}, head, html("tbody", {}, ...rows));
  const box = byId("scorecard");
  if (card.isEqualNode(box.firstChild)) return;
  box.replaceChildren(card);
  box.scrollLeft = box.scrollWidth;
}

export function drawResult({ result, scores, view, over }) {
  byId("result").hidden = result === null;
  if (result === null) return;
  const order = over ? view.totals : scores.at(-1);
  const seats = [...order.keys()].sort((one, other) => order[one] - order[other]);
  byId("verdict").hidden = !over;
  setText("verdict", result.verdict ?? "");
  setText("ending", result.ending);
  byId("sums").replaceChildren(
    ...seats.map((seat) =>
      html("li", {}, html("span", {}, result.sums[seat]), html("b", {}, html("small", {}, "total "), signed(view.totals[seat]))),
    ),
  );
}
