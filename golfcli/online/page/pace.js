// The host's messages are shown one after another, each for long enough to follow.

// With more than this waiting, the page has fallen behind a table of bots, and skips ahead.
const MOST_WAITING = 16;

/** @type {(() => unknown)[]} */
const waiting = [];
let isShowing = false;
let isHurrying = false;
let endPause = () => {};

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
/** Whether what is being shown will be replaced at once. */
export const isSkipping = () => document.hidden || waiting.length > (isHurrying ? 0 : MOST_WAITING);

/** @param {() => unknown} show */
export function inTurn(show) {
  waiting.push(show);
  if (!isShowing) showNext();
}

async function showNext() {
  isShowing = true;
  try {
    await waiting.shift()?.();
  } finally {
    isShowing = false;
    isHurrying &&= waiting.length > 0;
    if (waiting.length) showNext();
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    endPause = resolve;
    if (isHurrying || isSkipping() || !milliseconds) resolve();
    else setTimeout(resolve, milliseconds);
  });
}

/** Skips every pause until all that has arrived is shown. */
export function hurry() {
  isHurrying = isShowing;
  endPause();
}
