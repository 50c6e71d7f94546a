// Before the game: who has arrived, and a newcomer's name.

import { HIDDEN, cardElement, packNames } from "./cards.js";
import { byId, counted, html, setText } from "./dom.js";

export function drawLobby({ players, seat }, welcome) {
  const isNewcomer = welcome.role === "newcomer";
  const awaited = players.filter((player) => player.name === null).length;
  setText("lobby-title", `A game of ${welcome.rules.name}`);
  setText("about", welcome.rules.description);
  setText("awaited", `Waiting for ${counted(awaited, "guest")}. The game starts when the seats are full.`);
  byId("arrivals").replaceChildren(...players.map((player, number) => arrival(player, number === seat)));
  if (isNewcomer && byId("sit").hidden) queueMicrotask(() => byId("name").focus());
  byId("sit").hidden = !isNewcomer;
  if (byId("fan").children.length) return;
  const names = packNames();
  const fan = [HIDDEN, ...[0.1, 0.5, 0.92].map((share) => names[Math.floor(share * names.length)])];
  byId("fan").append(...fan.map((name) => html("span", { class: "place" }, cardElement(name))));
}

function arrival(player, isOwn) {
  if (player.name === null) return html("li", { class: "empty" }, "An empty seat");
  const note = isOwn ? "you" : player.bot ? "bot" : !player.guest ? "host" : player.connected ? "here" : "away";
  return html("li", {}, html("bdi", {}, player.name), html("i", {}, ` ${note}`));
}
