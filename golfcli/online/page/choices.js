// The moves that the host offers, as cards to tap and buttons. Marks and a trade's first card stay
// on this page until the move is whole, so that they can be taken back.

import { placeInWords } from "./board.js";
import { all, button, byId, html, last, setText } from "./dom.js";
import { CHANGE_MS, hold, holdMoves } from "./guard.js";

/** `buttons` stand in where there are no `choices`. `ask` sends a request about this position.
 * @typedef {{ table: Table, welcome: Welcome, choices: Choice[], prompt: string, buttons: HTMLElement[],
 *   ask: (type: string, fields?: object) => void }} Offer */

const blankDraft = () => ({
  // Where a tap on a card could mean several things, the label of the one that is meant.
  mode: "",
  marked: /** @type {Choice[]} */ ([]),
  picked: /** @type {Choice | null} */ (null),
  // A move that closes the hole, and waits to be confirmed.
  closing: /** @type {Choice | null} */ (null),
  hint: { move: "", words: "" },
});

/** @type {Offer} */
let offer;
let draft = blankDraft();
let labels = "";

/** @param {Choice} choice */
const isOnCard = (choice) => /^\d/.test(choice.at ?? "");
/** @param {Choice} choice */
const isMark = (choice) => choice.move.startsWith("with ");
const modes = () => [...new Set(offer.choices.filter(isOnCard).map((choice) => choice.label))];
const mode = () => draft.mode || modes()[0];

function openChoices() {
  if (draft.closing) return [];
  return draft.picked?.then ?? offer.choices.filter((choice) => !isOnCard(choice) || choice.label === mode());
}

/** The moves that are to be made before this one.
 * @param {Choice} [choice] */
function movesBefore(choice) {
  if (choice && !isOnCard(choice)) return [];
  const first = draft.picked ? [draft.picked] : draft.marked.filter((mark) => mark.at !== choice?.at);
  return first.map((each) => each.move);
}

/** @param {Offer} next */
export function offerChoices(next) {
  const isSame = offer?.table.at === next.table.at && offer.choices.length === next.choices.length;
  if (!isSame) draft = blankDraft();
  offer = next;
  draw();
}

/** @param {Partial<typeof draft>} changes */
function change(changes) {
  const before = draft;
  draft = { ...draft, hint: blankDraft().hint, ...changes };
  if (draft.picked !== before.picked || draft.closing !== before.closing) holdMoves(CHANGE_MS);
  draw();
}

/** Takes back the last thing that was tapped, if it has not been sent. */
export function cancel() {
  if (offer) change(draft.closing ? { closing: null } : { picked: null, marked: [] });
}

/** @param {Choice} choice */
function choose(choice) {
  if (choice.then) change({ picked: choice });
  else if (isMark(choice)) {
    const others = draft.marked.filter((mark) => mark.at !== choice.at);
    change({ marked: others.length < draft.marked.length ? others : [...others, choice] });
  } else if (closes(choice) && !offer.choices.every(closes)) change({ closing: choice });
  else play(choice);
}

/** @param {Choice} choice */
const closes = (choice) => choice.closes_with?.every((at) => draft.marked.some((mark) => mark.at === at)) ?? false;
/** @param {Choice} choice */
const play = (choice) => offer.ask("move", { move: choice.move, first: movesBefore(choice) });

/** @param {Hint} hint */
export function showHint({ moves: [best], rough }) {
  const choice = (draft.picked?.then ?? offer.choices).find((each) => each.move === best.move);
  if (!choice) return;
  const what = [choice.label.toLowerCase(), isOnCard(choice) && placeInWords(choice.at ?? "", offer.table)];
  const words = `${rough ? "A first guess" : "Best"}: ${what.filter(Boolean).join(", ")} (${best.why}).`;
  // A swap that follows marks is made by marking its card too.
  const meant = draft.marked.length ? offer.choices.find((each) => isMark(each) && each.at === choice.at) : choice;
  change({ hint: { move: meant?.move ?? "", words }, mode: meant && isOnCard(meant) ? meant.label : draft.mode });
}

function promptNow() {
  const { closing, picked, hint } = draft;
  if (closing) return `${closing.move === "knock" ? "A knock" : "That"} closes the hole. ${offer.welcome.closing}`;
  if (hint.words) return hint.words;
  if (picked) return `Now tap the card to trade ${placeInWords(picked.at ?? "", offer.table)} for.`;
  if (openChoices().some(isMark)) return "Tap the cards that match. The new card goes where you tap last.";
  return offer.prompt;
}

function draw() {
  const { view, seat } = offer.table;
  const open = openChoices();
  const chosen = [
    view.target,
    ...view.marked,
    ...[draft.picked, draft.closing, ...draft.marked].map((each) => each?.at),
  ];
  for (const place of all("button[data-at]")) {
    const at = place.dataset.at;
    const choice = open.find((each) => each.at === at);
    const states = {
      open: Boolean(choice),
      chosen: chosen.includes(at),
      suggested: choice?.move === draft.hint.move,
      closes: Boolean(choice && closes(choice)),
    };
    for (const [state, holds] of Object.entries(states)) place.classList.toggle(state, holds);
    place.tabIndex = (choice && isOnCard(choice)) || at === `${seat}:1` ? 0 : -1;
    if (choice || at === draft.picked?.at) place.removeAttribute("aria-disabled");
    else place.setAttribute("aria-disabled", "true");
    const label = [
      choice?.label,
      place.dataset.description,
      states.chosen && "Chosen",
      states.closes && "Closes the hole",
    ];
    place.setAttribute("aria-label", label.filter(Boolean).join(". "));
  }
  setText("prompt", promptNow());
  byId("dock").classList.toggle("confirming", draft.closing !== null);
  drawButtons();
}

function drawButtons() {
  const actions = byId("actions");
  const focused = actions.contains(document.activeElement) && document.activeElement?.textContent;
  const hasModes = modes().length > 1 && !draft.closing && !draft.picked;
  const switches = html(
    "div",
    { class: "modes", role: "group", "aria-label": "What a card does" },
    ...modes().map(modeSwitch),
  );
  const row = html("div", { class: "buttons" }, ...buttonsNow());
  if (row.children.length && row.textContent !== labels) hold(actions, CHANGE_MS);
  labels = row.textContent;
  actions.replaceChildren(...(hasModes ? [switches] : []), ...(row.children.length ? [row] : []));
  // From the prompt, Tab leads to the new buttons, and a second Enter does nothing by mistake.
  const same = all("button", actions).find((each) => each.textContent === focused);
  if (focused) (same ?? byId("prompt")).focus({ preventScroll: true });
}

function buttonsNow() {
  const { closing, picked, marked } = draft;
  const { welcome, choices, table } = offer;
  if (!choices.length) return offer.buttons;
  if (closing) return [button("Close the hole", () => play(closing), "primary"), button("Not yet", cancel)];
  const hint = welcome.hints ? [button("Hint", () => offer.ask("hint", { first: movesBefore() }), "hint")] : [];
  if (picked || marked.length) {
    const count = table.view.marked.length + marked.length;
    const swaps = count < 2 ? [] : choices.filter((each) => each.at === last(marked)?.at && !isMark(each));
    const finish = swaps.map((swap) => button(`${swap.label} (${count})`, () => choose(swap), "primary"));
    return [button("Cancel", cancel), ...finish, ...hint];
  }
  return [...welcome.buttons.map(slot), ...hint];
}

/** A place for a button, which stays empty while none of its moves is legal.
 * @param {string[]} moves */
function slot(moves) {
  const choice = offer.choices.find((each) => moves.includes(each.move));
  const style = `slot ${moves[0]}`;
  if (!choice) return html("span", { class: style, "aria-hidden": true });
  return button(
    choice.label,
    () => choose(choice),
    `${style} primary ${choice.move === draft.hint.move ? "suggested" : ""}`,
  );
}

/** @param {string} label */
function modeSwitch(label) {
  const element = button(label, () => change({ mode: label, marked: [] }));
  element.setAttribute("aria-pressed", String(label === mode()));
  return element;
}

byId("felt").addEventListener("click", ({ target }) => {
  const at = /** @type {Element} */ (target).closest("[data-at]")?.getAttribute("data-at");
  const choice = openChoices().find((each) => at && each.at === at);
  if (choice) choose(choice);
  else if (at && at === draft.picked?.at && !draft.closing) cancel();
});
