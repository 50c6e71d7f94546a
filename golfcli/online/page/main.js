// Takes each message from the host to the part of the page that shows it.

import "./keys.js";
import { alertOnTurn, keepAwake } from "./alerts.js";
import { drawBoard, noteChanges, setLayout } from "./board.js";
import { setPack } from "./cards.js";
import { noteAnswered, sendUnsent } from "./chat.js";
import { showHint } from "./choices.js";
import { connect, earlierSeats, listen } from "./connection.js";
import { countUp } from "./counting.js";
import { drawDock, openFinale } from "./dock.js";
import { byId, inputById, setText } from "./dom.js";
import { drawLobby, offerSeats, turnAway } from "./lobby.js";
import { animate } from "./motion.js";
import { hurry, inTurn, pause } from "./pace.js";
import { setRules, showGuideOnce } from "./rules.js";
import { drawResult, drawScorecard } from "./scores.js";
import { announce, catchUp, endCatchingUp, noteNames, tell, tellLine, tellTurns, unpinRead } from "./talk.js";
import { confirmUndo, drawUndo } from "./undo.js";

// How long another player's turn, and a hole's result, stay before the next thing is shown.
const TURN_MS = 700;
const RESULT_MS = 2500;
// With less than this on one's own clock, nothing is worth watching first.
const URGENT_SECONDS = 20;

/** @type {Welcome} */
let welcome;
/** @type {Table | null} */
let table = null;
let isConnected = false;
let isJustWelcomed = false;

/** @param {HostMessage} message */
function onMessage(message) {
  if (message.type === "done" || message.type === "refused") noteAnswered(message.id);
  if (message.type === "done") return;
  if (message.type === "table" && message.time_left !== null) {
    message.deadline = performance.now() + message.time_left * 1000;
    if (message.choices.length && (message.view.phase === "snap" || message.time_left < URGENT_SECONDS)) hurry();
  }
  if (["undo-preview", "hint", "refused"].includes(message.type)) hurry();
  // Chat does not wait for the cards to land.
  if (message.type === "chat") show(message);
  else inTurn(() => show(message));
}

/** @param {HostMessage} message */
function show(message) {
  switch (message.type) {
    case "welcome":
      return showWelcome(message);
    case "seated":
      byId("chat").hidden = false;
      return sendUnsent();
    case "lobby":
      meet(message);
      drawLobby(message, welcome);
      return endCatchingUp(false);
    case "table":
      return showTable(message);
    case "chat":
    case "notice":
    case "result":
      // What comes just after a welcome follows what was missed, which is told first.
      return isJustWelcomed ? void welcome.notices.push(message) : tellLine(message);
    case "hint":
      return message.at === table?.at && showHint(message);
    case "undo-preview":
      return confirmUndo(message);
    case "refused":
      return showRefusal(message.reason);
    case "bye":
      return showFarewell(message.reason, message.text);
  }
}

/** @param {Welcome} message */
function showWelcome(message) {
  [welcome, isConnected, isJustWelcomed] = [message, true, true];
  setPack(message.values);
  setLayout(message.rules);
  setRules(message);
  inputById("name").maxLength = message.limits.name;
  inputById("chat-text").maxLength = message.limits.chat;
  byId("trouble").hidden = true;
  for (const id of ["side", "tools"]) byId(id).hidden = false;
}

/** @param {Lobby | Table} message */
function meet(message) {
  noteNames(message);
  if (isJustWelcomed) catchUp(welcome);
  isJustWelcomed = false;
}

/** @param {Table} next */
async function showTable(next) {
  const before = table;
  const isFirst = isJustWelcomed || !before;
  const isNewResult = next.result !== null && (!before?.result || before.at !== next.at || before.over !== next.over);
  const isDeal = next.first_event === 0 && next.events.length > 0 && !next.events.some((event) => event.move);
  table = next;
  byId("lobby").hidden = true;
  byId("felt").hidden = byId("dock").hidden = false;
  setText("hole", next.title);
  meet(next);
  tellTurns(next);
  endCatchingUp(next.result !== null);
  if (isFirst && next.seat !== null) showGuideOnce();
  if (next.seat === null) unpinRead();
  noteChanges(next);

  if (next.result && before && !next.catching_up && next.events.some((event) => event.type === "hole-ended")) {
    drawControls({ ...next, result: null, over: false, prompt: "The hole is over.", deadline: undefined });
    await countUp(next, next.result, before);
  }
  document.body.classList.toggle("between-holes", next.result !== null);
  drawResult(next);
  drawScorecard(next);
  drawBoard(next);
  drawControls(next);
  alertOnTurn(next);
  if (next.result && isNewResult) {
    announce(next.result.sums.filter(Boolean).join(". "));
    if (!isFirst) await pause(RESULT_MS);
    if (next.over) openFinale(next, welcome, isConnected);
  } else if (isDeal || !next.catching_up) {
    const milliseconds = animate(next.events) + (next.turns.some((turn) => turn.seat !== next.seat) ? TURN_MS : 0);
    // One's own choices are never left on show once the game has moved on.
    if (!next.choices.length) await pause(milliseconds);
  }
}

function drawControls(shown = table) {
  if (!shown) return;
  drawDock(shown, welcome, isConnected);
  drawUndo(shown, isConnected);
}

/** @param {string} reason */
function showRefusal(reason) {
  const text = `${reason[0].toUpperCase()}${reason.slice(1).replace(/\.?$/, ".")}`;
  if (table || byId("sit").hidden) tell({ kind: "notice", text, isPinned: true });
  else setText("sit-refusal", text);
  drawControls();
}

/** @param {string} reason @param {string} text */
function showFarewell(reason, text) {
  keepAwake(false);
  const mayRetry = ["replaced", "misuse"].includes(reason);
  if (table || mayRetry) showTrouble(text);
  else {
    byId("trouble").hidden = true;
    turnAway(text, reason === "full");
  }
  byId("retry").hidden = !mayRetry;
  byId("chat").hidden = true;
}

/** @param {string} text */
function showTrouble(text) {
  isConnected = false;
  setText("trouble-text", text);
  byId("trouble").hidden = false;
  byId("retry").hidden = true;
  drawControls();
}

/** @param {string} text */
function onLost(text) {
  hurry();
  inTurn(() => showTrouble(text));
}

async function start() {
  const earlier = await earlierSeats();
  const [kept, farewell] = [earlier.filter((seat) => seat.isOpen), earlier.find((seat) => seat.farewell)?.farewell];
  offerSeats(kept);
  if (farewell && !kept.length) turnAway(farewell, false);
  else listen({ onMessage, onLost });
}

byId("retry").addEventListener("click", () => connect());
byId("felt").addEventListener("click", hurry);
start();
