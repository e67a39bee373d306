// The page's one dialog, which shows each action's form in turn.
import { catchBack } from "./back.js";
import { all, byId, controlsIn, emit, focus, on } from "./dom.js";
import { isTypedIn, restoreDrafts } from "./drafts.js";
import { holdFocus, morph } from "./morph.js";
import { isJustAfterATap, watchControls } from "./taps.js";

export const dialog = byId("dialog");
let restoreFocus = () => {};
let pressedBackdrop = false;

function focusFirst(body) {
  const controls = controlsIn(body);
  const target =
    body.querySelector('[aria-invalid="true"]:not(fieldset), [aria-invalid="true"] input') ||
    body.querySelector("[autofocus]") ||
    controls.find((control) => !control.matches("[data-close], [data-discard]")) ||
    controls[0];
  if (target) target.focus();
  else focus(body);
}

/** Show a new #dialog-body in place of whatever was there. */
export function openDialog(body) {
  if (byId("dialog-body")) byId("dialog-body").remove();
  dialog.prepend(body);
  window.htmx.process(body);
  restoreDrafts(body);
  if (!dialog.open) {
    restoreFocus = holdFocus();
    dialog.showModal();
    catchBack();
  }
  dialog.scrollTop = 0;
  focusFirst(body);
  emit("table:changed");
}

/** Bring the open dialog up to date, and keep what is typed in it. */
export function updateDialog(body, isAnswer) {
  const guardControls = watchControls();
  const restore = holdFocus();
  morph(byId("dialog-body"), body);
  if (isAnswer && dialog.querySelector('[aria-invalid="true"]')) focusFirst(byId("dialog-body"));
  else restore();
  emit("table:changed");
  guardControls();
}

/** Close the dialog and keep its contents. Returns a function that brings it back. */
export function setDialogAside() {
  if (!dialog.open) return () => {};
  const focused = document.activeElement;
  const body = byId("dialog-body");
  body.remove();
  dialog.close();
  return () => {
    openDialog(body);
    focused.focus();
  };
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // The event comes late, and another may have opened since.
  if (byId("dialog-body")) byId("dialog-body").remove();
  restoreFocus();
});

on("click", "#dialog [data-close]", (button, event) => {
  event.preventDefault();
  dialog.close();
});

// A selection that is dragged out of a field also ends in a click on the backdrop.
dialog.addEventListener("mousedown", (event) => (pressedBackdrop = event.target === dialog));
dialog.addEventListener("click", (event) => {
  const isStray = all("form", dialog).some(isTypedIn) || isJustAfterATap();
  if (event.target === dialog && pressedBackdrop && !isStray) dialog.close();
});
