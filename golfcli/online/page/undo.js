// Asking for an undo, and answering somebody who has. Both say where the game would go back to.

import { send } from "./connection.js";
import { button, byId, html, listed, setText } from "./dom.js";
import { hold, holdMoves, WITHDRAWN_MS } from "./guard.js";
import { openSheet } from "./sheet.js";

let at = "";

/** @param {Table} table @param {boolean} isLive */
export function drawUndo(table, isLive) {
  const { players, seat, standings, undo } = table;
  const own = players[seat ?? -1];
  const mayVote = isLive && own && !own.bot && !standings.left.includes(seat ?? -1);
  const askers = listed(players.filter((player) => player.wants_undo).map((player) => player.name));
  const asking = own?.wants_undo ? "You have asked for an undo" : `${askers} asked for an undo`;
  const text = mayVote && undo ? `${asking}, ${undo}.` : "";
  at = table.at;
  byId("undo").hidden = seat === null;
  byId("undo").toggleAttribute("disabled", !mayVote);
  byId("vote").hidden = !text;
  if (text === byId("vote-text").textContent) return;
  setText("vote-text", text);
  const refuse = () => send({ type: "undo", at, agree: false });
  const answers = [button("Agree", () => send({ type: "undo", at })), button("No", refuse)];
  byId("vote-buttons").replaceChildren(...(own?.wants_undo ? [button("Never mind", refuse)] : answers));
  // It comes and goes unbidden, and shifts what is around it.
  hold(byId("vote"), WITHDRAWN_MS);
  if (!text) holdMoves(WITHDRAWN_MS / 2);
}

/** @param {{ at: string, text: string }} preview */
export function confirmUndo(preview) {
  openSheet({
    name: "undo",
    title: "Undo?",
    body: [html("p", {}, `Play would go back ${preview.text}. Everybody must agree.`)],
    close: "Play on",
    action: ["Ask to undo", () => send({ type: "undo", at: preview.at })],
  });
}

byId("undo").addEventListener("click", () => send({ type: "undo-preview", at }));
