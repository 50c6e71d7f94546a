// Before the game: who has arrived, and a newcomer's name, or the seat that they had before.

import { cardElement, HIDDEN, packNames } from "./cards.js";
import { connect, sit } from "./connection.js";
import { button, byId, coloured, counted, html, inputById, setText } from "./dom.js";
import { recall, remember } from "./storage.js";

const FAN = [0.1, 0.5, 0.92];

/** @param {Lobby} lobby @param {Welcome} welcome */
export function drawLobby({ players, seat }, { role, rules }) {
  const awaited = counted(players.filter((player) => player.name === null).length, "guest");
  const watching = role === "watcher" ? "You are watching. " : "";
  const isNewcomer = role === "newcomer" && seat === null;
  byId("lobby").hidden = false;
  setText("lobby-title", `A game of ${rules.name}`);
  setText("about", rules.description);
  setText("awaited", `${watching}Waiting for ${awaited}. The game starts when the seats are full.`);
  byId("arrivals").replaceChildren(
    ...players.map((player, number) => coloured(arrival(player, number === seat), number)),
  );
  byId("earlier").hidden = !isNewcomer;
  const isNewForm = isNewcomer && byId("sit").hidden;
  byId("sit").hidden = !isNewcomer;
  if (isNewForm && !byId("earlier").children.length) byId("name").focus();
  const names = packNames();
  const fan = [HIDDEN, ...FAN.map((share) => names[Math.floor(share * names.length)])];
  byId("fan").replaceChildren(...fan.map((name) => html("span", { class: "place" }, cardElement(name))));
}

/** @param {Lobby["players"][number]} player @param {boolean} isOwn */
function arrival(player, isOwn) {
  if (player.name === null) return html("li", { class: "empty" }, "An empty seat");
  const note = isOwn ? "you" : player.bot ? "bot" : !player.guest ? "host" : player.connected ? "here" : "away";
  return html("li", {}, html("bdi", { class: "dot" }, player.name), html("i", {}, ` ${note}`));
}

/** A seat is never taken back unasked, since another tab may be playing it.
 * @param {{ secret: string, name: string }[]} seats */
export function offerSeats(seats) {
  const buttons = seats.map(({ secret, name }) => button(`Go on as ${name}`, () => connect(secret), "primary"));
  byId("earlier").replaceChildren(...buttons);
  if (!seats.length) inputById("name").value = recall("name") ?? "";
}

/** For somebody who has no place at the table.
 * @param {string} text @param {boolean} mayReturn */
export function turnAway(text, mayReturn) {
  const hasSeat = mayReturn && byId("earlier").children.length > 0;
  byId("lobby").hidden = false;
  byId("earlier").hidden = !hasSeat;
  byId("sit").hidden = true;
  byId("arrivals").replaceChildren();
  setText("lobby-title", hasSeat ? "Welcome back" : "Golf");
  setText("about", "");
  setText("awaited", hasSeat ? "The game has begun, and your seat is kept." : text);
}

byId("sit").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = inputById("name").value;
  remember("name", name);
  setText("sit-refusal", sit(name) ? "" : "The table is not connected. Try again in a moment.");
});
