// The web socket to the host. It comes back by itself, to the seat whose link is in the address bar.

import { recall, remember } from "./storage.js";

const RETRY_MS = 1000;
const SLOW_RETRY_MS = 5000;
const QUICK_RETRIES = 600;
const PING_MS = 10000;

/** The last part of the address, which is the link's secret. */
export const link = () => location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
const takenSeatsKey = `seat ${link()}`;
const takenSeats = () => recall(takenSeatsKey)?.split(" ") ?? [];

/** @type {{ onMessage(message: HostMessage): void, onLost(text: string): void }} */
let listener;
/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
let attempts = 0;
let failures = 0;
let isDismissed = false;
let lostText = "The table does not answer. Trying again…";
// The link that a newcomer's seat will have. The connection may be lost just as it is taken.
let seatToBe = "";

/** What a link leads to, or null if the host does not answer.
 * @param {string} secret */
async function lookUp(secret) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SLOW_RETRY_MS);
  const response = await fetch(secret, { method: "HEAD", signal: patience.signal }).catch(() => null);
  if (!response || !(response.ok || response.status === 404)) return null;
  const name = decodeURIComponent(response.headers.get("Golf-Seat") ?? "");
  return { secret, isOpen: response.ok, name, farewell: response.headers.get("Golf-Farewell") };
}

/** The seats that this browser has taken through the link that the page was opened with. */
export async function earlierSeats() {
  const found = await Promise.all(takenSeats().map(lookUp));
  return found.filter((seat) => seat !== null);
}

/** @param {typeof listener} given */
export function listen(given) {
  listener = given;
  // A phone that slept may still believe in a socket that is long dead.
  const wake = () => document.hidden || isDismissed || probe(2 * RETRY_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
}

/** It asks by HTTP first, since Firefox waits ever longer before it tries a failed socket again. */
export async function connect(secret = link()) {
  abandon();
  isDismissed = false;
  const attempt = attempts;
  const seat = seatToBe ? await lookUp(seatToBe) : null;
  const found = seat?.isOpen ? seat : await lookUp(secret);
  if (attempt !== attempts) return;
  if (found?.farewell) receive({ type: "bye", reason: "removed", text: found.farewell });
  else if (found?.isOpen) openSocket(found.secret);
  else retry(found ? "This link no longer leads to a table." : lostText);
}

/** @param {string} secret */
function openSocket(secret) {
  const url = new URL(`${secret}?paced`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  history.replaceState(null, "", secret);
  socket = new WebSocket(url);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => retry(lostText);
  after(PING_MS, () => retry(lostText));
}

/** False if there is no connection.
 * @param {{ type: string, [key: string]: unknown }} request */
export function send(request) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(request));
  return true;
}

/** @param {string} name */
export function sit(name) {
  remember(takenSeatsKey, [...new Set([...takenSeats(), seatToBe])].join(" "));
  return send({ type: "sit", name });
}

/** @param {HostMessage} message */
function receive(message) {
  failures = 0;
  after(PING_MS, () => probe(PING_MS));
  if (message.type === "welcome") {
    seatToBe = message.secret ?? "";
    lostText = "The connection is lost. Trying again…";
  } else if (message.type === "seated") {
    history.replaceState(null, "", message.secret);
  } else if (message.type === "bye" && message.reason === "stopped") {
    lostText = `${message.text} This page will go on when it is opened again.`;
    retry(lostText);
    return;
  } else if (message.type === "bye") {
    isDismissed = true;
    abandon();
  }
  listener.onMessage(message);
}

/** @param {number} patience */
function probe(patience) {
  if (send({ type: "ping" })) after(patience, () => retry(lostText));
  else connect();
}

/** @param {string} text */
function retry(text) {
  abandon();
  after(++failures < QUICK_RETRIES ? RETRY_MS : SLOW_RETRY_MS, () => connect());
  listener.onLost(text);
}

/** @param {number} milliseconds @param {() => unknown} act */
function after(milliseconds, act) {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function abandon() {
  attempts++;
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}
