// What is typed into a form comes back when it is opened again, even after a reload, unless it was stored.
// A form with data-lasting keeps it even when the tab is closed.
import { all, isChoice, isText, keepTrue, on } from "./dom.js";

const FORMS = "form[data-draft]";
const opened = new WeakMap(); // Each form's fields as the server first sent them.
const marks = new WeakMap(); // The fingerprints of what each form's author saw when they began to type.
const restored = new WeakSet();

const keyOf = (form) => `draft ${new URL(form.getAttribute("action"), location.href).href}`;
const fieldsOf = (form) => all("input, textarea, select", form).filter((field) => field.name && !field.readOnly);
const nameOf = (field) => (isChoice(field) ? `${field.name}=${field.value}` : field.name);
const stateOf = (field) => (isChoice(field) ? field.checked : field.value);
const isOwn = (field) => !["hidden", "file"].includes(field.type);
const statesOf = (fields) => Object.assign({}, ...fields.map((field) => ({ [nameOf(field)]: stateOf(field) })));

/** A browser may block the storage or have it full, and the form must work all the same. */
export function withStorage(use) {
  try {
    return use();
  } catch (blocked) {
    return null;
  }
}

/** The tab's own storage comes first, so that two tabs each keep their draft. */
const storesOf = (form) => (form.hasAttribute("data-lasting") ? [sessionStorage, localStorage] : [sessionStorage]);
const readDraft = (form) =>
  withStorage(() =>
    storesOf(form)
      .map((store) => store.getItem(keyOf(form)))
      .find(Boolean),
  );

function dropDraft(form) {
  const own = readDraft(form);
  for (const store of withStorage(() => storesOf(form)) || []) {
    if (store.getItem(keyOf(form)) === own) store.removeItem(keyOf(form));
  }
}

function changedIn(form) {
  const first = opened.get(form) || {};
  return fieldsOf(form).filter((field) => isOwn(field) && stateOf(field) !== first[nameOf(field)]);
}

export const isChanged = (form) => opened.has(form) && changedIn(form).length > 0;
export const isTypedIn = (form) => opened.has(form) && changedIn(form).some(isText);
export const textsIn = (form) => JSON.stringify(statesOf(fieldsOf(form).filter(isText)));

export function forgetDraft(form) {
  if (!form.matches(FORMS)) return;
  dropDraft(form);
  begin(form);
}

function begin(form) {
  opened.set(form, statesOf(fieldsOf(form)));
  marks.set(form, form.elements.shown && form.elements.shown.value);
  restored.delete(form);
}

function fill(form, states) {
  const fields = fieldsOf(form).filter((field) => nameOf(field) in states && field.name !== "request_key");
  for (const field of fields) field[isChoice(field) ? "checked" : "value"] = states[nameOf(field)];
  return fields;
}

/** The picks go with the text: a message for one hunter must not come back addressed to the table. */
function keepDraft(form) {
  const picked = fieldsOf(form).filter((field) => isChoice(field) && field.checked !== field.defaultChecked);
  const draft = { states: statesOf([...changedIn(form), ...picked]), shown: marks.get(form) };
  if (!isTypedIn(form)) return dropDraft(form);
  withStorage(() => storesOf(form).forEach((store) => store.setItem(keyOf(form), JSON.stringify(draft))));
}

/** A draft keeps the fingerprints of what its author saw, so the server can say if that has changed since. */
export function restoreDrafts(root) {
  for (const form of all(FORMS, root).filter((each) => !opened.has(each))) {
    begin(form);
    const draft = JSON.parse(readDraft(form) || null);
    if (!draft) continue;
    const drafted = fill(form, draft.states);
    if (draft.shown && isTypedIn(form)) marks.set(form, (form.elements.shown.value = draft.shown));
    if (!isChanged(form)) continue;
    restored.add(form);
    drafted[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
  // Mark a restored draft, or its author might take it for the stored text and publish it with the next Save.
  for (const note of all(".draft-note", root)) note.hidden = !restored.has(note.closest("form"));
}

on("input", FORMS, keepDraft);
keepTrue(() => restoreDrafts(document));

on("click", "[data-discard]", ({ form }) => {
  const typedIn = changedIn(form).find(isText) || form;
  fill(form, opened.get(form));
  forgetDraft(form);
  restoreDrafts(form);
  typedIn.dispatchEvent(new Event("input", { bubbles: true }));
  typedIn.focus();
});

on("keydown", FORMS, (form, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  ((event.shiftKey && form.elements.again) || form.querySelector('[type="submit"]')).click();
});
