// A form with data-preview asks the server what its fields come to, each time that they change.
import { isText, on } from "./dom.js";
import { applyReply, describe, post } from "./replies.js";

const TYPING_MS = 250;
const pending = new WeakMap();

function cancel(form) {
  const request = pending.get(form);
  if (request) request.abort();
}

export function preview(form, delay = 0) {
  cancel(form);
  if (!form.hasAttribute("data-preview")) return;
  const request = new AbortController();
  pending.set(form, request);
  setTimeout(async () => {
    if (request.signal.aborted || !form.isConnected) return;
    // A preview that fails needs no message: the page already says that it is offline.
    const reply = await post(form.getAttribute("data-preview"), form, { signal: request.signal }).catch(() => null);
    if (reply && !request.signal.aborted) applyReply(reply, Object.assign(describe(form, true), { isPreview: true }));
  }, delay);
}

on("input", "input, textarea", (field) => field.form && isText(field) && preview(field.form, TYPING_MS));
on("change", "input, select", (field) => field.form && !isText(field) && preview(field.form));
document.addEventListener("submit", (event) => cancel(event.target), true);
