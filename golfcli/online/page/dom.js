// Making elements. Text is only ever added as text, never parsed as HTML.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string | null | false} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} label @param {() => unknown} act */
export function button(label, act, style = "") {
  const element = html("button", { type: "button", class: style }, label);
  element.addEventListener("click", act);
  return element;
}

/** A screen reader reads a live region again whenever its text is set, even to the same.
 * @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Phones hide scroll bars, so a box with more in it than shows gets a button that says so.
 * Returns the function to call when its contents change.
 * @param {HTMLElement} box */
export function showingMore(box) {
  const isAtEnd = () => box.scrollTop + box.clientHeight >= box.scrollHeight - 4;
  const more = button("", () => box.scrollTo(0, isAtEnd() ? 0 : box.scrollTop + box.clientHeight * 0.8), "more");
  const point = () => (more.textContent = isAtEnd() ? "More ▴" : "More ▾");
  const update = () => {
    box.classList.remove("has-more");
    more.hidden = !box.classList.toggle("has-more", box.scrollHeight > box.clientHeight + 4);
    point();
  };
  // A keyboard or a screen reader scrolls by itself.
  more.tabIndex = -1;
  more.setAttribute("aria-hidden", "true");
  box.after(more);
  box.addEventListener("scroll", point);
  new ResizeObserver(update).observe(box.parentElement ?? box);
  return update;
}

// All are light enough for dark text, and for a line on the dark page.
const PLAYER_COLOURS = ["#8fd3ff", "#ffab91", "#d9b8ff", "#c5e86c", "#ffb3d9", "#7fe8d8", "#ffe08a", "#e6e6e6"];

/** Gives an element its player's colour, as --player. From the ninth seat on, they repeat.
 * @template {HTMLElement | SVGElement} E @param {E} element @param {Seat} seat */
export function coloured(element, seat) {
  element.style.setProperty("--player", PLAYER_COLOURS[seat % PLAYER_COLOURS.length]);
  return element;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
/** @param {number | string} points */
export const signed = (points) => String(points).replace("-", "−");
/** @template T @param {T[]} items */
export const last = (items) => items[items.length - 1];
