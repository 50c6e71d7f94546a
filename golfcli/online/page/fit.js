// The largest cards with which the whole table is in sight, found by trying.

import { byId } from "./dom.js";

const [LEAST, LEAST_OWN, MOST] = [20, 32, 116];
// Where the piles go. One that comes later must give clearly larger cards to be chosen.
const ARRANGEMENTS = ["between", "beside", "in-a-column"];
const CLEARLY_LARGER = 1.12;

const felt = byId("felt");
let fitted = "";
let othersShare = 1;
let inUse = null;

const setWidth = (name, width) => felt.style.setProperty(name, `${Math.round(width)}px`);

function setBothWidths(width) {
  setWidth("--own", width);
  setWidth("--other", Math.max(LEAST, width * othersShare));
}

// 0 if not even the least fits.
function largestThatFits(least, apply) {
  let [low, high] = [least - 1, MOST];
  while (low < high) {
    const width = Math.ceil((low + high) / 2);
    apply(width);
    const fits = felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth;
    [low, high] = fits ? [width, high] : [low, width - 1];
  }
  return low < least ? 0 : low;
}

function refit() {
  let best = { width: 0, arrangement: "beside" };
  // The one in use comes first, so that the piles do not jump about in the middle of a hole.
  for (const arrangement of new Set([inUse, ...ARRANGEMENTS].filter(Boolean))) {
    felt.dataset.piles = arrangement;
    const width = largestThatFits(LEAST_OWN, setBothWidths);
    if (width > best.width * CLEARLY_LARGER) best = { width, arrangement };
  }
  felt.dataset.piles = inUse = best.arrangement;
  const width = best.width || LEAST_OWN;
  setBothWidths(width);
  // Where the others have filled their rows, the viewer's own cards may still grow.
  const setOwn = (own) => setWidth("--own", own);
  setOwn(largestThatFits(width, setOwn) || width);
  // If even the smallest cards do not fit, it is the others' that are scrolled to.
  felt.scrollTop = felt.scrollHeight;
}

// `shape` changes whenever the table needs a different amount of room.
export function fitCards(shape, players, isBetweenHoles) {
  if (shape === fitted) return;
  fitted = shape;
  othersShare = players > 2 ? 0.62 : 0.8;
  if (isBetweenHoles) inUse = null;
  refit();
  if (isBetweenHoles) inUse = null;
}

new ResizeObserver(() => fitted && refit()).observe(felt, { box: "border-box" });
