// Back closes an open dialog. That needs an entry in the history, which Back skips when no dialog is open.
import { byId, emit } from "./dom.js";

const dialog = byId("dialog");
const hasEntry = () => Boolean(history.state && history.state.dialog);
let wasOnEntry = hasEntry();
let address = location.href;

/** Change the address bar, without loading anything or adding to the history. */
export function setAddress(next) {
  history.replaceState(history.state, "", next);
  address = location.href;
}

/** Go to another address within the page, so that Back returns. A closed dialog's history entry is reused. */
export function pushAddress(next) {
  history[hasEntry() ? "replaceState" : "pushState"](null, "", next);
  wasOnEntry = false;
  address = location.href;
}

export function catchBack() {
  if (!hasEntry()) history.pushState({ dialog: true }, "");
  wasOnEntry = true;
}

window.addEventListener("popstate", () => {
  const isBack = wasOnEntry && !hasEntry();
  wasOnEntry = hasEntry();
  if (!isBack) return location.href === address || emit("table:address");
  setAddress(address);
  if (dialog.open) dialog.close();
  else history.back();
});

// This makes the reply to a form an ordinary page, so that Back and reload do not send the form again.
setAddress(address);
