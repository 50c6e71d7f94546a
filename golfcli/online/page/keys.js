// The keyboard: a number plays that card of one's own, a letter presses the button that begins with
// it, and the arrows move about a layout.

import { cancel } from "./choices.js";
import { all, byId, setText } from "./dom.js";
import { DOUBLE_TAP_MS, holdMoves } from "./guard.js";
import { isSheetOpen } from "./sheet.js";
import { isSideOpen } from "./side.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A 1 that may be the start of 12. It waits for the next key, however slowly that comes.
let typed = "";

/** @param {string} digits */
function typeNumber(digits) {
  const cards = all("#own .place").filter((card) => card.dataset.number?.startsWith(digits));
  if (cards.length > 1) {
    typed = digits;
    cards[0].focus();
    setText("typing", `Card ${digits}… Type the rest of its number, or Enter.`);
  } else if (cards.length) cards[0].click();
  else setText("typing", `You have no card ${digits}.`);
}

/** @param {string} letter */
function typeLetter(letter) {
  const match = all("#actions .buttons button").find((each) => each.textContent?.toLowerCase().startsWith(letter));
  if (match) match.click();
  // This may be a word that was meant for the chat, so its next letters make no move.
  else holdMoves(DOUBLE_TAP_MS);
}

/** @param {HTMLElement} card @param {number[]} step */
function moveFocus(card, [down, right]) {
  const [row, column] = [Number(card.dataset.row) + down, Number(card.dataset.column) + right];
  all(`[data-row="${row}"][data-column="${column}"]`, card.parentElement ?? card)[0]?.focus();
}

function forgetTyped() {
  typed = "";
  setText("typing", "");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [target, key] = [/** @type {HTMLElement} */ (event.target), event.key?.toLowerCase()];
  const isElsewhere = isSheetOpen() || isSideOpen() || target.matches("input") || byId("dock").hidden;
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || key === "shift") return;
  const before = typed;
  if (event.key in ARROWS && target.dataset.row) {
    moveFocus(target, ARROWS[event.key]);
    event.preventDefault();
  }
  if (event.repeat) {
    // A key that is held down would press one button after another.
    if (key === "enter") event.preventDefault();
    return;
  }
  forgetTyped();
  if (key === "escape") cancel();
  else if (/^\d$/.test(key)) typeNumber(before + key);
  else if (/^[a-z]$/.test(key)) typeLetter(key);
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", forgetTyped);
