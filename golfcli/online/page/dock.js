// Under the table: what is asked, the countdown, and what can be done.

import { isPrivate } from "./board.js";
import { offerChoices } from "./choices.js";
import { send } from "./connection.js";
import { button, byId, listed, setText } from "./dom.js";
import { showFinale } from "./finale.js";
import { CHANGE_MS, holdMoves, WITHDRAWN_MS } from "./guard.js";
import { hurry } from "./pace.js";
import { closeSheet, setAction } from "./sheet.js";
import { noteOwnMove } from "./talk.js";

let ticking = 0;
// What is being asked, which changes whenever a tap would mean something else.
let question = { name: "", isAnswered: true };
// When this screen first offered the choices at a position, which settles a race to snap.
let offered = { at: "", since: 0 };

/** The one thing to do that is not a move, as a label and a request.
 * @param {Table} table @param {Welcome} welcome */
function nextStep({ players, seat, result, over, next_rules }, { rematch }) {
  const own = players[seat ?? -1];
  if (own?.bot) return { label: "Take my seat back", type: "back" };
  if (!own || !result || own.ready || (over && !rematch)) return null;
  return { label: over ? (next_rules ? `Play ${next_rules}` : "Rematch") : "Next hole", type: "ready" };
}

/** Nothing can be done unless it `isLive`.
 * @param {Table} table @param {Welcome} welcome @param {boolean} isLive */
export function drawDock(table, welcome, isLive) {
  const choices = isLive ? table.choices : [];
  const step = isLive ? nextStep(table, welcome) : null;
  guardQuestion(choices.length ? questionOf(table) : (step?.label ?? ""), choices.length > 0);
  if (choices.length && offered.at !== table.at) offered = { at: table.at, since: performance.now() };

  /** @param {string} type @param {object} fields */
  function ask(type, fields = {}) {
    const reaction = Math.round(performance.now() - offered.since);
    send({ type, at: table.at, ...fields, ...(type === "move" && { reaction }) });
    if (type === "hint") return;
    question.isAnswered = true;
    noteOwnMove(type === "ready", table.view.phase === "snap");
    offerChoices({ table, welcome, choices: [], prompt: promptOf(table, welcome), buttons: [], ask });
    hurry();
  }
  const buttons = step ? [button(step.label, () => ask(step.type), "primary")] : [];
  if (table.over && table.result) {
    buttons.unshift(button("Final scores", () => openFinale(table, welcome, isLive)));
    setAction("finale", rematchAction(table, step));
  } else closeSheet("finale");
  offerChoices({ table, welcome, choices, prompt: isLive ? promptOf(table, welcome) : "", buttons, ask });

  byId("dock").classList.toggle("asked", choices.length > 0);
  byId("dock").classList.toggle(
    "urgent",
    choices.length > 0 && (table.warning !== null || table.view.phase === "snap"),
  );
  document.title = choices.length ? "Your move · Golf" : "Golf";
  runClock(isLive ? table.deadline : undefined, table.time_allowed);
}

/** @param {Table} table @param {Welcome} welcome @param {boolean} isLive */
export function openFinale(table, welcome, isLive) {
  if (table.result) showFinale(table, table.result, rematchAction(table, isLive ? nextStep(table, welcome) : null));
}

/** @param {Table} table @param {ReturnType<typeof nextStep>} step @returns {[string, () => unknown] | undefined} */
function rematchAction({ at }, step) {
  const rematch = () => send({ type: "ready", at }) && noteOwnMove(true, false);
  return step?.type === "ready" ? [step.label, rematch] : undefined;
}

/** The opening flips or peeks are one question, so they can be made as fast as one likes.
 * @param {Table} table */
function questionOf({ at, game, undos, view }) {
  return view.phase.startsWith("setup") ? [game, undos, view.hole, view.phase].join() : at;
}

/** @param {string} name @param {boolean} awaitsMove */
function guardQuestion(name, awaitsMove) {
  if (name !== question.name && !question.isAnswered) holdMoves(WITHDRAWN_MS);
  if (name !== question.name && name) holdMoves(CHANGE_MS);
  question = { name, isAnswered: !awaitsMove };
}

/** @param {Table} table @param {Welcome} welcome */
function promptOf(table, { memory }) {
  const { result, players, seat, prompt, warning, board } = table;
  if (result) {
    const awaited = players.filter((each) => each.connected && !each.ready && !each.bot);
    const isWaiting = awaited.length && (players[seat ?? -1]?.ready ?? !result.verdict);
    return isWaiting ? `Waiting for ${listed(awaited.map((each) => each.name))}.` : (result.verdict ?? "");
  }
  const watching = seat === null ? "You are watching." : !board[seat].cards.length && "You are watching this hole.";
  const isGlimpse =
    memory && board.some(({ cards }, owner) => cards.some((_, index) => isPrivate(table, owner, index)));
  return [watching, warning, prompt, isGlimpse && "Remember what you see."].filter(Boolean).join(" ");
}

/** @param {number | undefined} deadline @param {number | null} secondsAllowed */
function runClock(deadline, secondsAllowed) {
  const bar = byId("clock");
  clearInterval(ticking);
  bar.style.transform = "";
  setText("seconds", "");
  if (!deadline || !secondsAllowed) return;
  const tick = () => {
    const seconds = Math.max(0, deadline - performance.now()) / 1000;
    setText("seconds", `${Math.ceil(seconds)} s`);
    bar.style.transform = `scaleX(${seconds / secondsAllowed})`;
  };
  ticking = setInterval(tick, 200);
  tick();
}
