// The Roll form: one roll for a double tap, a pool that follows the table, and picking traits on the sheet.
import { all, byId, keepTrue, on } from "./dom.js";
import { preview } from "./preview.js";
import { showTab } from "./tabs.js";

const DOUBLE_TAP_MS = 450;

const rollForm = () => byId("roll-form");
const standingNow = () => (byId("standing") ? byId("standing").dataset.standing : "");

let holds = 0; // The tap's moment and its request each hold the button.
let standing = standingNow();
let picked = [];

function showHold() {
  for (const button of all('button[form="roll-form"]')) {
    if (holds) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

function hold(change) {
  holds += change;
  showHold();
}

// This captures, so that htmx never sees the second submit: it would queue it, and send it with the next key.
document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== rollForm()) return;
    if (holds) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    hold(+1);
    setTimeout(() => hold(-1), DOUBLE_TAP_MS);
  },
  true,
);

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.elt !== rollForm()) return;
  hold(+1);
  detail.xhr.addEventListener("loadend", () => {
    hold(-1);
    if (detail.xhr.status === 200) spendSwitches();
  });
});

/** A switch with a price, such as the Drive, is claimed for one throw at a time. */
function spendSwitches() {
  const spent = all("input[data-once]:checked", rollForm());
  for (const box of spent) box.checked = false;
  if (spent.length) preview(rollForm(), { isUnasked: true });
}

function check(name, value) {
  const radio = all("input", rollForm()).find((input) => input.name === name && input.value === value);
  if (radio) radio.checked = true;
}

function showPicks() {
  for (const button of all("[data-pick][data-kind]")) {
    button.setAttribute("aria-pressed", picked.includes(button.dataset.pick));
  }
}

on("click", "[data-pick]", (button) => {
  const form = rollForm();
  const { pick, pickField, kind } = button.dataset;
  const leads = kind === "attribute" && (picked.length !== 1 || picked[0] === pick);
  if (pickField) {
    check(pickField, pick);
    picked = [];
  } else {
    check("pool", "other");
    form.elements[leads ? "first" : "second"].value = pick;
    picked = leads ? [pick] : [form.elements.first.value, pick];
  }
  showPicks();
  if (!leads) showTab("roll");
  preview(form);
});

on("change", "#roll-form", () => {
  picked = [];
  showPicks();
});

keepTrue(() => {
  showHold();
  showPicks();
  if (standing === standingNow()) return;
  standing = standingNow();
  if (rollForm()) preview(rollForm(), { isUnasked: true });
});
