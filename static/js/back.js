// Back closes an open dialog. It needs an entry in the history for that, which is passed over when none is open.
import { byId, emit } from "./dom.js";

const dialog = byId("dialog");
const hasEntry = () => Boolean(history.state && history.state.dialog);
let wasOnEntry = hasEntry();
let address = location.href;

/** Change the page's address, and no more. */
export function setAddress(next) {
  history.replaceState(history.state, "", next);
  address = location.href;
}

/** Go to another address within the page, so that Back returns. The entry of a closed dialog is used for it. */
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

// A page that answered a form becomes an ordinary one, so that Back and reload fetch it and send nothing again.
setAddress(address);
