// The largest cards with which the whole table is in sight, found by trying.

import { byId } from "./dom.js";

const [LEAST, LEAST_OWN, MOST] = [22, 44, 116];

let fitted = "";
let share = 1;

function largestThatFits(least, apply) {
  const felt = byId("felt");
  let [low, high] = [least, MOST];
  while (low < high) {
    const width = Math.ceil((low + high) / 2);
    apply(width);
    const fits = felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth;
    [low, high] = fits ? [width, high] : [low, width - 1];
  }
  apply(low);
  return low;
}

function refit() {
  const set = (name, width) => byId("felt").style.setProperty(name, `${Math.round(width)}px`);
  const together = largestThatFits(Math.floor(LEAST / share), (width) => {
    set("--own", Math.max(LEAST_OWN, width));
    set("--other", Math.max(LEAST, width * share));
  });
  // Where the others have filled their rows, the viewer's own cards may still grow.
  largestThatFits(Math.max(LEAST_OWN, together), (width) => set("--own", width));
}

// `shape` changes whenever the table needs a different amount of room.
export function fitCards(shape, players) {
  if (shape === fitted) return;
  fitted = shape;
  share = players > 2 ? 0.6 : 0.78;
  refit();
}

new ResizeObserver(() => fitted && refit()).observe(byId("felt"), { box: "border-box" });
