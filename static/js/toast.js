// A short message that goes by itself.
import { byId, make } from "./dom.js";

const MOST_OF_A_CARD = 120;
const box = byId("toast");
let timer;

function clearToast() {
  box.textContent = "";
}

/** Shows only the card's first words, as the whole of it is in the log and a toast covers the page. */
export function toastCard(card) {
  const letters = Array.from(card.dataset.say);
  const words = letters.slice(0, MOST_OF_A_CARD).join("") + (letters.length > MOST_OF_A_CARD ? "…" : "");
  toast(words, false, { card });
}

export function clearCardToast() {
  if (box.querySelector("[data-about]")) clearToast();
}

export function clearToastOf(text) {
  if (box.textContent === text) clearToast();
}

export function toast(text, isError = false, { card = null } = {}) {
  // An open dialog makes everything outside it inert and lies on top of it.
  const home = byId("dialog").open ? byId("dialog") : document.body;
  if (box.parentElement !== home) home.append(box);
  clearToast();
  const line = make("p", { className: isError ? "is-error" : "" }, text);
  // A card has been announced already, and must not be said twice.
  if (card) line.setAttribute("aria-hidden", "true");
  if (card) line.dataset.about = card.id;
  box.append(line);
  clearTimeout(timer);
  timer = setTimeout(clearToast, (isError ? 6000 : 2500) + text.length * 50);
}

byId("dialog").addEventListener("close", () => document.body.append(box));
