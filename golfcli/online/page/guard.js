// A tap that was on its way before a part of the page changed was meant for what was there before.
// So a part that changes is held for a moment, and a press that begins in that moment does nothing.

import { byId } from "./dom.js";

// After any change. Nobody sees something new and taps it in less.
export const CHANGE_MS = 400;
// A slow double tap, in the part that was just tapped.
export const DOUBLE_TAP_MS = 800;
// After a question is taken away unanswered, as when a countdown ends.
export const WITHDRAWN_MS = 1200;
// A click that comes later than this after a finger has lifted is not that finger's.
const CLICK_LAG_MS = 500;

/** For each part, when it takes presses again. @type {Map<HTMLElement, number>} */
const heldUntil = new Map();
/** @type {{ began: number, ended: number } | null} */
let press = null;
let lastClick = { path: /** @type {EventTarget[]} */ ([]), at: 0 };

/** @param {HTMLElement} part @param {number} milliseconds */
export function hold(part, milliseconds) {
  const now = performance.now();
  const secondTapEnds = lastClick.path.includes(part) ? lastClick.at + DOUBLE_TAP_MS : 0;
  const until = Math.max(now + milliseconds, secondTapEnds, heldUntil.get(part) ?? 0);
  heldUntil.set(part, until);
  part.setAttribute("aria-disabled", "true");
  setTimeout(() => heldUntil.get(part) === until && part.removeAttribute("aria-disabled"), Math.ceil(until - now));
}

/** Holds everything that makes a move.
 * @param {number} milliseconds */
export function holdMoves(milliseconds) {
  for (const id of ["own", "others", "piles", "actions"]) hold(byId(id), milliseconds);
}

/** @param {Event} event */
function checkClick(event) {
  const now = performance.now();
  const began = press && now - press.ended < CLICK_LAG_MS ? press.began : now;
  const path = event.composedPath();
  press = null;
  const isEarly = [...heldUntil].some(([part, until]) => path.includes(part) && began < until);
  if (isEarly) event.stopPropagation();
  else lastClick = { path, at: now };
}

function endPress() {
  if (press) press.ended = performance.now();
}

addEventListener("click", checkClick, true);
addEventListener("pointerup", endPress, true);
addEventListener("pointercancel", endPress, true);
addEventListener("keydown", () => (press = null), true);
addEventListener("pointerdown", () => (press = { began: performance.now(), ended: Infinity }), true);
