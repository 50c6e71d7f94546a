// The largest cards with which the whole table is in sight, found by trying.

import { all, byId, showingMore } from "./dom.js";
import { CHANGE_MS, holdMoves } from "./guard.js";

// Widths of a card, in pixels.
const [LEAST, LEAST_OTHER, LEAST_OWN, LEAST_PILE, ROOMY, MOST] = [14, 19, 34, 40, 48, 116];
const NARROWEST_PHONE = 320;
// Where the piles go, and which cards are cut square to save height. Each way must give clearly
// larger cards than those before it to be chosen.
const PILES = ["between", "beside", "in-a-column"];
const SQUARE = ["none", "others", "all"];
const CLEARLY_LARGER = 1.12;

const [felt, own, others, piles] = ["felt", "own", "others", "piles"].map(byId);
const noteOverflow = showingMore(others);
let fitted = "";
let showsResult = false;
let othersShare = 1;
let [pilesInUse, squareInUse] = ["", "none"];

/** A page is narrower than any phone only if it is zoomed, which makes its pixels larger.
 * @param {number} width */
const unzoomed = (width) => Math.round(width * Math.min(1, innerWidth / NARROWEST_PHONE));

/** @param {HTMLElement} part @param {number} width @param {boolean} isSquare */
export function sizeCards(part, width, isSquare) {
  part.style.setProperty("--width", `${Math.round(width)}px`);
  part.style.setProperty("--height", `${Math.round(width * (isSquare ? 1 : 1.4))}px`);
  part.dataset.face = isSquare ? "square" : width < 56 ? "small" : "full";
  part.classList.toggle("tiny", width < 26);
  part.classList.toggle("narrow", width < 40);
}

/** @param {number} width */
function sizeOwn(width) {
  sizeCards(own, width, squareInUse === "all");
  sizeCards(
    piles,
    Math.max(unzoomed(LEAST_PILE), width * (pilesInUse === "in-a-column" ? 0.75 : 0.86)),
    squareInUse === "all",
  );
}

/** @param {number} width */
function sizeAll(width) {
  sizeOwn(width);
  sizeCards(others, Math.max(Math.min(width, LEAST_OTHER), width * othersShare), squareInUse !== "none");
}

/** @param {string} where @param {string} square */
function arrange(where, square) {
  [pilesInUse, squareInUse] = [where, square];
  felt.dataset.piles = where;
  // However small the screen, a result has room for its first line, which is the viewer's own.
  const [line] = all("#sums li");
  felt.style.setProperty("--own-line-end", `${line ? line.offsetTop + line.offsetHeight + 8 : 0}px`);
}

const fitsAcross = () => [felt, others].every((box) => box.scrollWidth <= box.clientWidth);
const fits = () => fitsAcross() && [felt, others].every((box) => box.scrollHeight <= box.clientHeight);

/** 0 if not even the least fits.
 * @param {number} least @param {(width: number) => void} resize */
function largestWidth(least, resize, doesFit = fits) {
  let [low, high] = [least - 1, MOST];
  while (low < high) {
    const width = Math.ceil((low + high) / 2);
    resize(width);
    [low, high] = doesFit() ? [width, high] : [low, width - 1];
  }
  return low < least ? 0 : low;
}

function refit() {
  const before = own.style.cssText + others.style.cssText + felt.dataset.piles;
  felt.classList.add("fitting");
  // The way in use comes first, so that the piles do not jump about in the middle of a hole.
  const places = new Set([pilesInUse || PILES[0], ...PILES]);
  arrange("between", "all");
  // Between holes nothing is tapped, so one's own cards may be as small as any.
  const least = Math.min(
    showsResult ? LEAST_OTHER : unzoomed(LEAST_OWN),
    largestWidth(LEAST, sizeAll, fitsAcross) || LEAST,
  );
  let best = { width: 0, where: "", square: "all" };
  for (const square of SQUARE) {
    for (const where of best.width < ROOMY ? places : []) {
      arrange(where, square);
      const width = largestWidth(least, sizeAll);
      if (width > best.width * CLEARLY_LARGER) best = { width, where, square };
    }
  }
  // If nothing fits, it is the others' cards that scroll, so one's own and the piles stay in reach.
  arrange(best.where || "beside", best.square);
  sizeAll(best.width || least);
  if (!fitsAcross()) arrange("between", best.square);
  // Where the others have filled their rows, the viewer's own cards may still grow.
  sizeOwn((best.width && largestWidth(best.width, sizeOwn)) || least);
  noteOverflow();
  felt.classList.remove("fitting");
  if (before !== own.style.cssText + others.style.cssText + felt.dataset.piles) holdMoves(CHANGE_MS);
}

/** `shape` changes whenever the table needs a different amount of room.
 * @param {string} shape @param {number} players @param {boolean} hasResult */
export function fitCards(shape, players, hasResult) {
  if (shape === fitted) return;
  if (hasResult !== showsResult) pilesInUse = "";
  [fitted, showsResult] = [shape, hasResult];
  othersShare = players > 2 ? 0.62 : 0.8;
  refit();
}

new ResizeObserver(() => fitted && refit()).observe(felt);
