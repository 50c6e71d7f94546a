// What has happened and been said: all of it in the log, and the latest in the feed over the prompt.
// A line that matters is pinned there until the player has had time to read it, and has played on.

import { link } from "./connection.js";
import { byId, coloured, html, last, showingMore } from "./dom.js";
import { openSheet } from "./sheet.js";
import { isSideInSight } from "./side.js";
import { recall, remember } from "./storage.js";

const MOST_LOGGED = 200;
const MOST_ANNOUNCED = 20;
const MOST_PINNED = 8;
const MOST_UNPINNED = 3;
const LEAST_FEED_HEIGHT = 28;
const READING_MS = 8000;

/** @typedef {{ kind: string, text: string, seat?: Seat, isPinned?: boolean }} Entry */
/** How far the story has been told: the last line's number, and the last turn's hole and event.
 * @typedef {{ line: number, hole: string, stop: number }} Progress */

/** Newest first. @type {(Entry & { since: number })[]} */
let feed = [];
/** @type {Progress} */
const logged = { line: 0, hole: "", stop: 0 };
/** As this browser last had it, before a reload too. Null on a first visit. @type {Progress | null} */
let seen = null;
/** What was missed while away, until the first table comes. @type {Entry[] | null} */
let missed = null;
/** @type {string[]} */
let names = [];
let ownName = "";
const noteOverflow = showingMore(byId("feed"));

const saveProgress = () => remember(`seen ${link()}`, JSON.stringify(logged));

/** @param {HTMLElement} list @param {HTMLElement} line @param {number} most */
function append(list, line, most) {
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
  list.append(line);
  if (list.children.length > most) list.firstChild?.remove();
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}

/** @param {string} text */
export const announce = (text) => append(byId("announcer"), html("p", {}, text), MOST_ANNOUNCED);

/** @param {Entry} entry */
function item({ kind, text, seat = -1, isPinned }) {
  const element = html("li", { class: `${kind} ${isPinned ? "pinned" : ""}` }, text);
  return seat < 0 ? element : coloured(element, seat);
}

/** One that is not new is neither announced nor pinned.
 * @param {Entry} entry */
export function tell(entry, isNew = true) {
  append(byId("log"), item(entry), MOST_LOGGED);
  if (isNew) announce(entry.text);
  if (isNew && entry.isPinned && !missed?.some((each) => each.text === entry.text)) missed?.push(entry);
  // A routine notice, such as who has arrived, is stale once anything follows. A repeat is pinned once.
  feed = feed.filter((each) => (each.isPinned ? each.text !== entry.text : each.kind !== "notice"));
  if (isNew || entry.kind === "move")
    feed.unshift({ ...entry, isPinned: isNew && entry.isPinned, since: performance.now() });
  // Catching up tells dozens of lines, and draws the feed once at its end.
  if (!missed) drawFeed();
}

function drawFeed() {
  const pinned = feed.filter((entry) => entry.isPinned).slice(0, MOST_PINNED);
  const others = feed.filter((entry) => !entry.isPinned).slice(0, MOST_UNPINNED);
  feed = feed.filter((entry) => pinned.includes(entry) || others.includes(entry));
  const list = byId("feed");
  list.replaceChildren(...[...pinned, ...others].map(item));
  noteOverflow();
  // Only the pinned lines, or else the latest, are worth scrolling for.
  const kept = pinned.length || Number(list.clientHeight > LEAST_FEED_HEIGHT);
  while (list.children.length > kept && list.scrollHeight > list.clientHeight) {
    list.lastChild?.remove();
    noteOverflow();
  }
  list.scrollTop = 0;
}

/** Drops the pinned lines that have had their time. */
export function unpinRead() {
  feed = feed.filter((entry) => !entry.isPinned || performance.now() - entry.since < READING_MS);
  drawFeed();
}

/** Whoever asks for the next hole has read the result. Nobody reads during a countdown.
 * @param {boolean} isReady @param {boolean} isInCountdown */
export function noteOwnMove(isReady, isInCountdown) {
  if (isReady) feed = feed.filter((entry) => entry.kind === "chat");
  if (!isInCountdown) unpinRead();
}

/** @param {{ players: { name: string | null }[], seat: Seat | null }} table */
export function noteNames({ players, seat }) {
  names = players.map((player) => player.name ?? "");
  ownName = names[seat ?? -1] ?? "";
}

/** @param {Line} line */
export function tellLine({ type, text, name, number = 0, routine }, isNew = true) {
  const isOthersChat = type === "chat" && name !== ownName;
  const isPinned = type === "chat" ? isOthersChat : !routine;
  tell({ kind: type, text: name ? `${name}: ${text}` : text, seat: names.indexOf(name ?? " "), isPinned }, isNew);
  if (isOthersChat && (isNew || !seen) && !isSideInSight()) byId("show-side").classList.add("unread");
  logged.line = Math.max(logged.line, number);
  if (!missed) saveProgress();
}

/** Call it with the first message after `welcome` that has the players.
 * @param {Welcome} welcome */
export function catchUp({ chat, notices }) {
  seen = logged.line || logged.hole ? { ...logged } : JSON.parse(recall(`seen ${link()}`) ?? "null");
  missed = [];
  const lines = [...chat, ...notices].filter((line) => Number(line.number) > logged.line);
  for (const line of lines.sort((one, other) => Number(one.number) - Number(other.number))) {
    tellLine(line, seen !== null && Number(line.number) > seen.line);
  }
}

/** @param {Table} table */
export function tellTurns({ game, undos, view, news, turns, catching_up, seat: own }) {
  const hole = [game, undos, view.hole].join();
  if (hole !== logged.hole) {
    Object.assign(logged, { hole, stop: 0 });
    feed = feed.filter((entry) => entry.kind !== "move" && (entry.isPinned || entry.kind === "chat"));
    drawFeed();
  }
  // After an undo, the turns that still stand are in the log already.
  const isRetold = catching_up && !missed;
  turns.forEach(({ seat, stop, notable }, index) => {
    const isNew = !missed || (seen !== null && (seen.hole !== hole || stop > seen.stop));
    const entry = { kind: "move", text: news[index], seat, isPinned: notable && seat !== own };
    if (stop > logged.stop && !isRetold) tell(entry, isNew);
  });
  logged.stop = Math.max(logged.stop, last(turns)?.stop ?? 0);
}

/** A result that was missed, and is no longer on the table, gets a sheet of its own.
 * @param {boolean} isResultInSight */
export function endCatchingUp(isResultInSight) {
  saveProgress();
  if (!missed) return;
  if (missed.filter((entry) => entry.kind === "result").length > +isResultInSight) {
    const list = html("ol", { class: "story" }, ...missed.map(item));
    openSheet({ name: "away", title: "While you were away", body: [list] });
    feed = feed.filter((entry) => !entry.isPinned);
  }
  missed = null;
  drawFeed();
}

new ResizeObserver(() => requestAnimationFrame(drawFeed)).observe(byId("news"));
// The log shrinks when the scorecard grows, and must still end with the latest line.
new ResizeObserver(() => byId("log").scrollTo(0, byId("log").scrollHeight)).observe(byId("log"));
