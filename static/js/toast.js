// A short message that goes by itself.
import { byId, make } from "./dom.js";

const box = byId("toast");
let timer;

export function clearToast() {
  box.textContent = "";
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
