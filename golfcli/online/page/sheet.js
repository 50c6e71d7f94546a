// A sheet of paper over the table, for the rules, the guide, a question or the winner. It is not a
// <dialog>, which Safari lacks before 15.4.

import { all, button, byId, last, setText, showingMore } from "./dom.js";
import { CHANGE_MS, DOUBLE_TAP_MS, hold, holdMoves } from "./guard.js";

/** `name` tells sheets apart. The `action` is a second button, which also closes the sheet.
 * @typedef {{ name: string, title: string, body: Node[], close?: string, action?: [string, () => unknown] }} Sheet */

/** The first is on show. @type {Sheet[]} */
let sheets = [];
/** @type {HTMLElement | null} */
let focusBefore = null;
const noteOverflow = showingMore(byId("sheet-body"));

export const isSheetOpen = () => sheets.length > 0;

/** It waits for one that is being read.
 * @param {Sheet} sheet */
export function openSheet(sheet) {
  if (sheets.some((each) => each.name === sheet.name)) return;
  if (!sheets.length) focusBefore = /** @type {HTMLElement | null} */ (document.activeElement);
  sheets.push(sheet);
  if (sheets.length === 1) draw();
}

/** For one that is open, and whose action has changed.
 * @param {string} name @param {Sheet["action"]} action */
export function setAction(name, action) {
  const sheet = sheets.find((each) => each.name === name);
  if (!sheet || sheet.action?.[0] === action?.[0]) return;
  sheet.action = action;
  if (sheet === sheets[0]) draw();
}

export function closeSheet(name = sheets[0]?.name) {
  const wasOnShow = sheets.length > 0 && sheets[0].name === name;
  sheets = sheets.filter((each) => each.name !== name);
  if (wasOnShow) draw();
}

function draw() {
  const [sheet] = sheets;
  byId("cover").hidden = !sheet;
  byId("page").setAttribute("aria-hidden", String(Boolean(sheet)));
  if (!sheet) {
    holdMoves(DOUBLE_TAP_MS);
    focusBefore?.focus({ preventScroll: true });
    return;
  }
  const close = () => closeSheet(sheet.name);
  const buttons = [button(sheet.close ?? "Close", close, sheet.action ? "" : "primary")];
  if (sheet.action) {
    buttons.push(button(sheet.action[0], sheet.action[1], "primary"));
    last(buttons).addEventListener("click", close);
  }
  byId("sheet").dataset.name = sheet.name;
  setText("sheet-title", sheet.title);
  byId("sheet-body").replaceChildren(...sheet.body);
  byId("sheet-body").scrollTop = 0;
  byId("sheet-buttons").replaceChildren(...buttons);
  byId("sheet-body").focus();
  hold(byId("cover"), CHANGE_MS);
  noteOverflow();
}

byId("cover").addEventListener("click", (event) => event.target === byId("cover") && closeSheet());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSheet();
  if (event.key !== "Tab" || !isSheetOpen()) return;
  const stops = [byId("sheet-body"), ...all("button", byId("sheet-buttons"))];
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  stops[(at + stops.length + (event.shiftKey ? -1 : 1)) % stops.length].focus();
  event.preventDefault();
});
