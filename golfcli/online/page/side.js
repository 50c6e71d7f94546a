// The scores and chat. On a wide screen they are always in sight; on a phone they drop over the table.

import { byId } from "./dom.js";
import { DOUBLE_TAP_MS, holdMoves } from "./guard.js";

export const isSideOpen = () => byId("side-cover").offsetWidth > 0;
export const isSideInSight = () => byId("side").offsetWidth > 0;

/** @param {boolean} isOpen */
function showSide(isOpen) {
  if (isSideOpen()) holdMoves(DOUBLE_TAP_MS);
  document.body.classList.toggle("side-open", isOpen);
  byId("show-side").setAttribute("aria-expanded", String(isOpen));
  byId("scorecard").scrollLeft = byId("scorecard").scrollWidth;
  if (isOpen) byId("show-side").classList.remove("unread");
}

byId("show-side").addEventListener("click", () => showSide(!isSideOpen()));
byId("side-cover").addEventListener("click", () => showSide(false));
byId("close-side").addEventListener("click", () => showSide(false));
addEventListener("keydown", (event) => event.key === "Escape" && showSide(false));
// On a tablet, the touch that puts the keyboard away lands on the table.
document.querySelector("main")?.addEventListener("pointerdown", (event) => {
  if (event.pointerType === "touch" && document.activeElement === byId("chat-text")) {
    byId("chat-text").blur();
    holdMoves(DOUBLE_TAP_MS);
  }
});
