// The log of moves, notices and chat, and the latest line of it over the prompt.

import { byId, html, setText } from "./dom.js";

const MOST_LINES = 200;
const MOST_ANNOUNCED = 20;
// So that a bot's next move does not wipe out what a person has just said.
const CHAT_STAYS_MS = 6000;

let chatUntil = 0;

function append(list, line, most) {
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
  list.append(line);
  if (list.children.length > most) list.firstChild.remove();
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}

export const announce = (text) => append(byId("announcer"), html("p", {}, text), MOST_ANNOUNCED);

// `kind` is "move", "notice" or "chat". An old line is only listed.
export function log(kind, text, isOld = false) {
  append(byId("log"), html("li", { class: kind }, text), MOST_LINES);
  if (!isOld) announce(text);
  if (kind === "chat" && isOld) return;
  if (kind === "chat") chatUntil = performance.now() + CHAT_STAYS_MS;
  if (kind === "move" && performance.now() < chatUntil) return;
  setText("latest", text);
  byId("latest").className = kind;
  if (kind === "chat" && !document.body.classList.contains("side-open")) byId("show-side").classList.add("unread");
}

export function forget(kind) {
  for (const line of byId("log").querySelectorAll(`.${kind}`)) line.remove();
  if (byId("latest").className === kind) setText("latest", "");
}

function showSide(isOpen) {
  document.body.classList.toggle("side-open", isOpen);
  byId("show-side").setAttribute("aria-expanded", isOpen);
  byId("show-side").classList.remove("unread");
  byId("log").scrollTop = byId("log").scrollHeight;
  byId("scorecard").scrollLeft = byId("scorecard").scrollWidth;
}

byId("show-side").onclick = () => showSide(!document.body.classList.contains("side-open"));
document.querySelector("main").addEventListener("click", () => showSide(false));
addEventListener("keydown", (event) => event.key === "Escape" && showSide(false));
