// What is typed into a dialog comes back when it is opened again, unless it was sent.
import { all, isText, on } from "./dom.js";

const drafts = new Map();
const addressOf = (form) => form.getAttribute("action");
const textsOf = (form) => all("input, textarea", form).filter((field) => isText(field) && field.name && !field.readOnly);

on("input", '#dialog form[method="post"]', (form) => {
  const typed = textsOf(form).filter((field) => field.value !== field.defaultValue);
  drafts.set(addressOf(form), typed.map(({ name, value, defaultValue }) => ({ name, value, defaultValue })));
});

export function forgetDraft(form) {
  drafts.delete(addressOf(form));
}

/** A field that someone else has changed meanwhile keeps their text. */
export function restoreDrafts(body) {
  for (const form of all('form[method="post"]', body)) {
    for (const { name, value, defaultValue } of drafts.get(addressOf(form)) || []) {
      const field = textsOf(form).find((each) => each.name === name && each.defaultValue === defaultValue);
      if (field) field.value = value;
    }
  }
}
