// Make an element match the server's, without disturbing the person who is using it.
import { Idiomorph } from "../vendor/idiomorph.js";
import { all, controlsIn, focus, isChoice, isText, wire } from "./dom.js";

const REQUESTS = "[hx-get], [hx-post]";

const fieldsIn = (root) => [root, ...all("*", root)].filter((each) => each.matches("input, select, textarea"));

/** Names a field across a morph, which may reuse its element for another field. */
function keyOf(field) {
  // A field called "id" or "action" would shadow that property of its form.
  const form = field.form ? field.form.getAttribute("id") || field.form.getAttribute("action") : "";
  return [form, field.name || field.id, isChoice(field) ? field.value : ""].join("\n");
}

function isEdited(field) {
  if (isChoice(field)) return field.checked !== field.defaultChecked && (field.checked || field.type === "checkbox");
  if (field.tagName === "SELECT") {
    const served = Array.from(field.options).findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(0, served);
  }
  return isText(field) && field.value !== field.defaultValue;
}

/** The edits to keep through a morph. A field that the server echoes is kept only while it is being typed in. */
function editsIn(root, isEcho) {
  const isKept = (field) => (isEcho(field) ? field === document.activeElement && isText(field) : isEdited(field));
  const kept = fieldsIn(root).filter(isKept);
  return new Map(kept.map((field) => [keyOf(field), { field, value: field.value, checked: field.checked }]));
}

function restoreEdits(root, edits) {
  for (const field of edits.size ? fieldsIn(root) : []) {
    const edit = edits.get(keyOf(field));
    if (!edit) continue;
    if (isChoice(field)) field.checked = edit.checked;
    else if (isText(field) || Array.from(field.options || []).some((option) => option.value === edit.value)) {
      if (field.value !== edit.value) field.value = edit.value;
    }
  }
}

/** Returns a function that puts the focus back where it was, or on the nearest thing that is left. */
export function holdFocus() {
  const held = document.activeElement;
  if (!held || held === document.body) return () => {};
  const key = held.matches("input, select, textarea") && keyOf(held);
  const { selectionStart, selectionEnd, id } = held;
  const around = [];
  for (let parent = held.parentElement; parent !== document.body; parent = parent.parentElement) around.push(parent);

  return () => {
    if (document.activeElement !== document.body && document.activeElement.getClientRects().length) return;
    const twin = key ? fieldsIn(document.body).find((field) => keyOf(field) === key) : document.getElementById(id);
    const next = [held, twin, ...around].find((each) => each && each.getClientRects().length);
    // A container takes the focus itself: a second Enter must not press some other button.
    const target = next || document.querySelector("main") || controlsIn(document.body)[0];
    if (target) focus(target);
    if (target === twin && typeof selectionStart === "number") twin.setSelectionRange(selectionStart, selectionEnd);
  };
}

/** Each <details> by its id, or else by its summary and the nearest id around it. */
function detailsIn(root) {
  return [root, ...all("details", root)]
    .filter((each) => each.matches("details"))
    .map((each) => [each.id || each.closest("[id]").getAttribute("id") + each.firstElementChild.textContent, each]);
}

/** Leave open what the reader opened, and shut what they shut, unless it now holds an error. */
function copyOpenness(current, next) {
  const open = new Map(detailsIn(current).map(([key, details]) => [key, details.open]));
  for (const [key, details] of detailsIn(next)) {
    if (open.has(key)) details.open = open.get(key) || details.querySelector('[aria-invalid="true"]') !== null;
  }
}

export function morph(current, next) {
  const echoes = [next, ...all("[data-echo]", next)].filter((each) => each.hasAttribute("data-echo"));
  const echoed = new Set([].concat(...echoes.map(fieldsIn)).map((field) => field.name));
  const edits = editsIn(current, (field) => echoed.has(field.name));
  const typed = new Set(Array.from(edits.values(), (edit) => edit.field).filter(isText));
  const retired = [];
  const id = current.getAttribute("id");

  copyOpenness(current, next);
  Idiomorph.morph(current, next, {
    restoreFocus: false,
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (old.nodeType !== Node.ELEMENT_NODE) return true;
        if (old.isEqualNode(fresh) && !echoes.length) return false;
        if (old.classList.contains("is-new")) fresh.classList.add("is-new");
        if (old === document.activeElement && old.getAttribute("tabindex") === "-1") fresh.tabIndex = -1;
        if (old.matches(REQUESTS) && !fresh.matches(REQUESTS)) retired.push(old);
        if (typed.has(old) && old.name !== fresh.name) typed.delete(old);
        return true;
      },
      beforeAttributeUpdated: (name, element) => !(name === "value" && typed.has(element)),
      afterNodeMorphed(old, fresh) {
        // What was typed stops being an edit once the server holds the same.
        if (typed.has(old) && old.defaultValue !== fresh.defaultValue) old.defaultValue = fresh.defaultValue;
      },
    },
  });
  // htmx would go on sending a reused element's old request.
  for (const element of retired) element.replaceWith(element.cloneNode(true));

  const morphed = document.getElementById(id);
  restoreEdits(morphed, edits);
  wire(morphed);
}
