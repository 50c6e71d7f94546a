// The end of a hole, as at a real table: the cards are turned, matches struck out, and the rest added up.

import { drawBoard, placeAt, placeName } from "./board.js";
import { HIDDEN } from "./cards.js";
import { animate, FLIGHT_MS, pulse, turnOver } from "./motion.js";
import { pause, prefersStillness } from "./pace.js";

const LOOK_MS = 700;
// However many seats or cards there are, the turning and the counting each take about this long.
const STAGE_MS = 1800;
const TURNED_AT_THE_END = ["revealed", "withdrawn", "redrawn"];

/** @param {Table} table @param {Result} result @param {Table} before */
export async function countUp(table, result, before) {
  const turned = table.events.filter((event) => TURNED_AT_THE_END.includes(event.type));
  const board = table.board.map(({ cards }, seat) => ({
    ...(before.board[seat] ?? table.board[seat]),
    cards: cards.map((card, index) => (turned.some((at) => at.seat === seat && at.cell === index + 1) ? HIDDEN : card)),
  }));
  const unscored = { ...table, board, result: null };
  drawBoard(unscored);
  await pause(animate(table.events.filter((event) => !turned.includes(event))) + LOOK_MS);
  if (prefersStillness()) return;

  const seats = [...new Set(turned.map((event) => event.seat))];
  for (const seat of seats) {
    board[seat].cards = table.board[seat].cards;
    drawBoard(unscored);
    for (const event of turned) if (event.seat === seat) turnOver(placeAt(placeName(seat, event.cell)));
    await pause(Math.min(LOOK_MS, STAGE_MS / seats.length));
  }

  const counting = { ...table, board: table.board.map((each) => ({ ...each, showing: 0 })) };
  drawBoard(counting, true);
  await pause(LOOK_MS);
  const items = result.layouts.map((layout) => [
    ...(layout?.values.map(({ cell, points }) => ({ cells: [cell], points })) ?? []),
    ...(layout?.matches.filter((match) => match.points !== 0) ?? []),
  ]);
  const steps = Math.max(...items.map((own) => own.length));
  for (let step = 0; step < steps; step++) {
    items.forEach((own, seat) => {
      counting.board[seat].showing += own[step]?.points ?? 0;
      for (const cell of own[step]?.cells ?? []) pulse(placeAt(placeName(seat, cell)));
    });
    drawBoard(counting, true);
    await pause(Math.min(FLIGHT_MS, STAGE_MS / steps));
  }
  await pause(LOOK_MS);
}
