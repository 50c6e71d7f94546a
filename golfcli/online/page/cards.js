// Cards, drawn from their names: 10H, JK, a number, a word, or ? for a back.

import { html, signed, svg } from "./dom.js";

export const HIDDEN = "?";
export const GAP = ".";
const JOKER = "JK";
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const [LEFT, MIDDLE, RIGHT] = [33, 50, 67];
/** @param {number[]} heights */
const pairsAt = (...heights) => heights.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @param {number[]} heights */
const singlesAt = (...heights) => heights.map((y) => [MIDDLE, y]);
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singlesAt(30, 110),
  3: singlesAt(30, 70, 110),
  4: pairsAt(30, 110),
  5: [...pairsAt(30, 110), ...singlesAt(70)],
  6: pairsAt(30, 70, 110),
  7: [...pairsAt(30, 70, 110), ...singlesAt(50)],
  8: [...pairsAt(30, 70, 110), ...singlesAt(50, 90)],
  9: [...pairsAt(28, 56, 84, 112), ...singlesAt(70)],
  10: [...pairsAt(28, 56, 84, 112), ...singlesAt(42, 98)],
};
const UPSIDE_DOWN = "rotate(180 50 70)";
// Number cards run from blue, for the lowest in the pack, to red.
const [LOWEST_HUE, HIGHEST_HUE] = [215, -5];

/** @type {Record<string, number>} */
let values = {};

/** @param {Record<string, number>} cardValues */
export function setPack(cardValues) {
  values = cardValues;
}

export const packNames = () => Object.keys(values);

/** @param {string} name */
function split(name) {
  const [, rank, suit] = /^([AJQK2-9]|10)([SHDC])$/.exec(name) ?? ["", name, ""];
  return { rank, suit };
}

/** @param {string} name */
export function spoken(name) {
  if (name === HIDDEN) return "face down";
  if (name === GAP) return "empty";
  const { rank, suit } = split(name);
  if (suit) return `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
  return name === JOKER ? "joker" : name.replace("-", "minus ");
}

/** The points, where the face does not already say them.
 * @param {string} name */
export function pointsNote(name) {
  return name in values && split(name).rank !== String(values[name]) ? values[name] : null;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale, isTurned = false) =>
  svg("use", {
    href: `#suit-${suit}`,
    transform: `translate(${x} ${y}) scale(${scale}) rotate(${isTurned ? 180 : 0})`,
  });

/** @param {string} text @param {number} x @param {number} y @param {number} size @param {number} mostWidth */
function label(text, x, y, size, mostWidth) {
  const isTooWide = text.length * size * 0.62 > mostWidth;
  const squeezed = isTooWide && { textLength: mostWidth, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x, y, "font-size": size, ...squeezed }, signed(text));
}

/** @param {() => SVGElement[]} draw */
const bothWays = (draw) => [svg("g", {}, ...draw()), svg("g", { transform: UPSIDE_DOWN }, ...draw())];

/** @param {string} rank @param {string} suit */
function playingCard(rank, suit) {
  /** @type {SVGElement[]} */
  let middle = [pip(suit, 50, 70, 2.4)];
  if (rank in PIPS) middle = PIPS[rank].map(([x, y]) => pip(suit, x, y, 0.98, y > 70));
  else if (rank !== "A") {
    middle = [
      svg("rect", { class: "frame", x: 22, y: 14, width: 56, height: 112, rx: 2 }),
      ...bothWays(() => [svg("use", { href: `#court-${rank}` }), pip(suit, 29, 22, 0.5)]),
    ];
  }
  return {
    full: [...middle, ...bothWays(() => [label(rank, 12, 23, 22, 18), pip(suit, 12, 34, 0.66)])],
    small: [label(rank, 50, 62, 62, 78), pip(suit, 58, 101, 2.4)],
    square: [label(rank, 42, 60, 66, 68), pip(suit, 79, 78, 1.6)],
  };
}

function joker() {
  /** @param {string} transform */
  const jester = (transform) => svg("use", { href: "#jester", transform });
  return {
    full: [jester("translate(-40 -12) scale(1.8)"), label("JOKER", 50, 126, 15, 70)],
    small: [jester("translate(-65 -22) scale(2.3)")],
    square: [jester("translate(-45 -20) scale(1.9)")],
  };
}

/** @param {string} name */
function suitlessCard(name) {
  const isNumber = /^-?\d+$/.test(name);
  const ground = (height = 130) => svg("rect", { class: "ground", x: 5, y: 5, width: 90, height, rx: 6 });
  const oval = svg("ellipse", { class: "white", cx: 50, cy: 70, rx: 39, ry: isNumber ? 37 : 24 });
  const corner = () => (isNumber ? [label(name, 20, 25, 18, 22)] : []);
  return {
    full: [ground(), oval, label(name, 50, isNumber ? 87 : 78, isNumber ? 48 : 23, 64), ...bothWays(corner)],
    small: [ground(), label(name, 50, isNumber ? 94 : 83, isNumber ? 68 : 36, 80)],
    square: [ground(90), label(name, 52, isNumber ? 68 : 60, isNumber ? 64 : 36, 78)],
  };
}

/** @param {string} name */
function hue(name) {
  if (!/^-?\d+$/.test(name)) return 275;
  const all = Object.values(values);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  return LOWEST_HUE + ((values[name] - low) / (high - low || 1)) * (HIGHEST_HUE - LOWEST_HUE);
}

/** It holds a full face and two bolder ones. The style sheet shows the one that suits its size.
 * @param {string} name */
export function cardElement(name) {
  if (name === HIDDEN) return html("span", { class: "card back" });
  const { rank, suit } = split(name);
  const faces = suit ? playingCard(rank, suit) : name === JOKER ? joker() : suitlessCard(name);
  const drawings = Object.entries(faces).map(([kind, parts]) =>
    svg("svg", { class: kind, viewBox: `0 0 100 ${kind === "square" ? 100 : 140}`, "aria-hidden": true }, ...parts),
  );
  const card = html("span", { class: `card ${SUITS[suit] ?? ""}` }, ...drawings);
  card.style.setProperty("--hue", String(hue(name)));
  return card;
}
