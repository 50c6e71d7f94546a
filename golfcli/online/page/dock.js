// Under the table: what is asked, the countdown, and what can be done.

import { offerChoices, suggest } from "./choices.js";
import { byId, listed, setText } from "./dom.js";

let ticking = null;
// The position that is being asked about, and when this screen first showed it.
let asked = { at: null, since: 0 };

// `send` is null while there is no connection.
export function drawDock(table, welcome, send) {
  const own = table.players[table.seat];
  const request = (type, more = {}) => () => send({ type, at: table.at, ...more });
  const choices = send ? table.choices : [];
  if (choices.length && asked.at !== table.at) asked = { at: table.at, since: performance.now() };
  const buttons = [];
  if (send && own?.bot) buttons.push(["Take my seat back", request("back"), "primary"]);
  else if (send && own && table.result && !own.ready && (welcome.rematch || !table.over)) {
    buttons.push([table.over ? "Rematch" : "Next hole", request("ready"), "primary"]);
  } else if (choices.length && welcome.hints) buttons.push(["Hint", request("hint")]);
  offerChoices(choices, buttons, table.seat, (move) => {
    offerChoices([], [], table.seat, null);
    request("move", { move, reaction: Math.round(performance.now() - asked.since) })();
  });

  setText("prompt", promptOf(table));
  byId("dock").classList.toggle("asked", choices.length > 0);
  byId("dock").classList.toggle("urgent", choices.length > 0 && (table.warning !== null || table.view.phase === "snap"));
  document.title = choices.length ? "Your move · Golf" : "Golf";

  const askers = table.players.filter((player) => player.wants_undo).map((player) => player.name);
  const mayVote = Boolean(send && own && !own.bot && !table.standings.left.includes(table.seat));
  byId("undo").hidden = !mayVote;
  byId("vote").hidden = !(mayVote && askers.length && !own.wants_undo);
  setText("vote-text", `${listed(askers)} asked to undo a move.`);
  byId("undo").onclick = byId("agree").onclick = request("undo");
  byId("disagree").onclick = request("undo", { agree: false });
  runClock(send && table.deadline, table.time_allowed);
}

function promptOf({ result, players, seat, prompt, warning, board }) {
  if (result) {
    const awaited = players.filter((each) => each.connected && !each.ready && !each.bot);
    const isWaiting = awaited.length && (players[seat]?.ready ?? !result.verdict);
    return isWaiting ? `Waiting for ${listed(awaited.map((each) => each.name))}.` : (result.verdict ?? result.ending);
  }
  const watching = board[seat]?.cards.length === 0 && "You are watching this hole.";
  return [watching, warning, prompt].filter(Boolean).join(" ");
}

function runClock(deadline, secondsAllowed) {
  const bar = byId("clock");
  clearInterval(ticking);
  for (const animation of bar.getAnimations()) animation.cancel();
  setText("seconds", "");
  if (!deadline || !secondsAllowed) return;
  const left = () => Math.max(0, deadline - performance.now());
  const tick = () => setText("seconds", `${Math.ceil(left() / 1000)} s`);
  bar.animate({ transform: [`scaleX(${left() / 1000 / secondsAllowed})`, "scaleX(0)"] }, left());
  ticking = setInterval(tick, 200);
  tick();
}

export function showHint({ moves: [best], rough }) {
  const choice = suggest(best.move);
  if (!choice) return;
  const cell = /:(\d+)$/.exec(choice.at ?? "")?.[1];
  const what = cell ? `${choice.label.toLowerCase()}, card ${cell}` : choice.label.toLowerCase();
  setText("prompt", `${rough ? "A first guess" : "Best"}: ${what} (${best.why}).`);
}
