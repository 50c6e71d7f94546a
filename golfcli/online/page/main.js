// Takes each message from the host to the part of the page that shows it.

import { drawBoard } from "./board.js";
import { usePack } from "./cards.js";
import { Connection, remembered } from "./connection.js";
import { drawDock, showHint } from "./dock.js";
import { byId, setText } from "./dom.js";
import { drawLobby } from "./lobby.js";
import { animate, changed, noteChanges } from "./motion.js";
import { drawRules } from "./rules.js";
import { drawResult, drawScorecard } from "./scores.js";
import { announce, forget, log } from "./talk.js";

const NAME_KEY = "golf name";
// With more changes than this waiting, they are not animated.
const MOST_BEHIND = 4;

let welcome = null;
let table = null;
let isConnected = false;
const waiting = [];
let pause = null;

const connection = new Connection(receive, showTrouble);
const send = (request) => connection.send(request);

const isUrgent = (message) => message.deadline && message.choices.length > 0;

function receive(message) {
  if (message.type === "table" && message.time_left !== null) {
    message.deadline = performance.now() + message.time_left * 1000;
  }
  waiting.push(message);
  // One's own move, and a countdown, do not wait for the cards to land.
  if (message.type === "table" && (message.events[0]?.seat === message.seat || isUrgent(message))) {
    clearTimeout(pause);
    pause = null;
  }
  if (pause === null) showWaiting();
}

function showWaiting() {
  pause = null;
  while (waiting.length && pause === null) {
    const message = waiting.shift();
    const milliseconds = SHOWN_BY[message.type]?.(message);
    if (milliseconds > 0) pause = setTimeout(showWaiting, milliseconds);
  }
}

const SHOWN_BY = {
  welcome(message) {
    welcome = message;
    isConnected = true;
    usePack(message.values);
    drawRules(message);
    setText("game", message.rules.name);
    byId("name").maxLength = message.limits.name;
    byId("chat-text").maxLength = message.limits.chat;
    byId("trouble").hidden = true;
    byId("chat").hidden = message.role !== "guest";
    for (const id of ["side", "show-side", "show-rules"]) byId(id).hidden = false;
    forget("chat");
    for (const line of message.chat) log("chat", `${line.name}: ${line.text}`, true);
  },
  seated() {
    welcome.role = "guest";
    byId("chat").hidden = false;
  },
  lobby(message) {
    byId("lobby").hidden = false;
    drawLobby(message, welcome);
  },
  table: showTable,
  hint: (message) => message.at === table.at && showHint(message),
  chat: ({ name, text }) => log("chat", `${name}: ${text}`),
  notice: ({ text }) => log("notice", text),
  refused({ reason }) {
    const sentence = `${reason[0].toUpperCase()}${reason.slice(1).replace(/\.?$/, ".")}`;
    if (welcome.role === "newcomer") setText("sit-refusal", sentence);
    else log("notice", sentence);
    if (table) drawDock(table, welcome, send);
  },
  bye({ reason, text }) {
    showTrouble(text);
    byId("retry").hidden = !["replaced", "misuse"].includes(reason);
    byId("lobby").hidden ||= reason !== "stopped";
  },
};

function showTable(message) {
  const isNewResult = message.result && !table?.result;
  table = message;
  byId("lobby").hidden = true;
  byId("felt").hidden = byId("dock").hidden = false;
  setText("hole", table.title);
  if (table.catching_up) forget("move");
  for (const text of table.news) log("move", text, table.catching_up);
  if (isNewResult) announce(table.result.sums.filter(Boolean).join(". "));
  noteChanges(table);
  drawResult(table);
  drawScorecard(table);
  drawBoard(table, welcome.rules.layout, changed);
  drawDock(table, welcome, isConnected ? send : null);
  const behind = waiting.filter((each) => each.type === "table").length;
  const isLate = behind > MOST_BEHIND || waiting.some(isUrgent);
  const isFreshDeal = table.view.on_turn === null && !table.events.some((event) => event.move);
  return document.hidden || isLate || (table.catching_up && !isFreshDeal) ? 0 : animate(table.events);
}

function showTrouble(text) {
  isConnected = false;
  setText("trouble-text", text);
  byId("trouble").hidden = false;
  byId("retry").hidden = true;
  if (table) drawDock(table, welcome, null);
}

byId("retry").onclick = () => connection.open();
byId("name").value = remembered(NAME_KEY) ?? "";
byId("sit").onsubmit = (event) => {
  event.preventDefault();
  remembered(NAME_KEY, byId("name").value);
  send({ type: "sit", name: byId("name").value });
};
byId("chat").onsubmit = (event) => {
  event.preventDefault();
  if (send({ type: "chat", text: byId("chat-text").value })) byId("chat-text").value = "";
};
