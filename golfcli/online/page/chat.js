// Saying something. A line is kept until the host has it, and sent again after a lost connection.

import { link, send } from "./connection.js";
import { byId, html, inputById } from "./dom.js";
import { recall, remember } from "./storage.js";

/** The `key` lets the host tell a line that is sent twice from one that is said twice.
 * @type {{ key: number, text: string }[]} */
let unsent = JSON.parse(recall(`unsent ${link()}`) ?? "[]");

/** @param {typeof unsent} lines */
function keep(lines) {
  unsent = lines;
  remember(`unsent ${link()}`, JSON.stringify(lines));
  byId("unsent").replaceChildren(...lines.map(({ text }) => html("li", {}, html("i", {}, "Sending: "), text)));
}

/** @param {{ key: number, text: string }} line */
const sendLine = (line) => send({ type: "chat", id: line.key, ...line });

export function sendUnsent() {
  keep(unsent);
  unsent.forEach(sendLine);
}

/** The host has answered the request with this id.
 * @param {number} id */
export function noteAnswered(id) {
  if (unsent.some((line) => line.key === id)) keep(unsent.filter((line) => line.key !== id));
}

byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  const line = { key: Math.ceil(Math.random() * 1e15), text: inputById("chat-text").value.trim() };
  inputById("chat-text").value = "";
  if (!line.text) return;
  keep([...unsent, line]);
  sendLine(line);
});
