// A form with data-preview asks the server for a preview each time that its fields change.
import { isText, on } from "./dom.js";
import { applyReply, describe, post } from "./replies.js";

const TYPING_MS = 250;
const pending = new WeakMap();
const unsent = new Set();

function cancel(form) {
  const request = pending.get(form);
  if (request) request.abort();
  unsent.delete(form);
}

/** A preview is `isUnasked` if a change at the table caused it. It then leaves the form's error messages in place. */
export function preview(form, { delay = 0, isUnasked = false } = {}) {
  cancel(form);
  if (!form.hasAttribute("data-preview")) return;
  const request = new AbortController();
  pending.set(form, request);
  if (delay) unsent.add(form);
  setTimeout(async () => {
    if (request.signal.aborted || !form.isConnected) return;
    unsent.delete(form);
    // A preview that fails needs no message: the page already says that it is offline.
    const reply = await post(form.getAttribute("data-preview"), form, { signal: request.signal }).catch(() => null);
    if (!reply || request.signal.aborted) return;
    applyReply(reply, Object.assign(describe(form, true), { isPreview: true, isUnasked }));
  }, delay);
}

on("input", "input, textarea", (field) => field.form && isText(field) && preview(field.form, { delay: TYPING_MS }));
on("change", "input, select", (field) => field.form && !isText(field) && preview(field.form));
document.addEventListener("submit", (event) => cancel(event.target), true);

// A preview also saves a draft, so send any that is pending before the tab closes.
window.addEventListener("pagehide", () => {
  for (const form of unsent) post(form.getAttribute("data-preview"), form, { keepalive: true }).catch(() => {});
});
