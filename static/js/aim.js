// The picked foe and weapon stay picked, even over a reload, until another roll is picked or the foe falls.
import { byId, check, keepTrue, on } from "./dom.js";
import { withStorage } from "./drafts.js";
import { preview } from "./preview.js";
import { hold } from "./taps.js";
import { toast } from "./toast.js";

export const NOTHING = "~";
const KEPT = `aim ${location.pathname}`;
const aimOf = (form) => ["foe", "weapon"].map((name) => new FormData(form).get(name));
const isArmed = (form) => aimOf(form).every((value) => value && value !== NOTHING);

let pickedFoe = null;

function keep(form) {
  if (form !== byId("roll-form")) return;
  [pickedFoe] = aimOf(form);
  withStorage(() => sessionStorage.setItem(KEPT, JSON.stringify(aimOf(form))));
}

/** Returns whether a weapon was in hand. */
export function putWeaponAway(form) {
  if (!isArmed(form)) return false;
  check(form, "foe", NOTHING);
  keep(form);
  return true;
}

// This listens for a click and not a change, because the chip may have been checked already.
on("click", '[name="pool"], [name="skill"], [name="knack"]', ({ form }) => putWeaponAway(form) && preview(form));
on("change", "#roll-form", keep);

// In a fight, picking a foe also picks the best weapon, unless the player has picked one.
let isWeaponPicked = false;
on("click", '[name="weapon"]', () => (isWeaponPicked = true));
on("click", '#roll-form [name="foe"]', ({ form, value }) => {
  const best = form.querySelector('[name="weapon"]');
  if (best && value !== NOTHING && !isWeaponPicked && !isArmed(form) && document.querySelector("#turn .turn"))
    best.checked = true;
});

const form = byId("roll-form");
const [foe, weapon] = (form && withStorage(() => JSON.parse(sessionStorage.getItem(KEPT)))) || [];
if (weapon) check(form, "weapon", weapon);
if (foe && foe !== NOTHING && check(form, "foe", foe)) {
  pickedFoe = foe;
  preview(form, { isUnasked: true });
}

// When the foe's chip goes, Roll would make a different roll. So it is held for a moment, and the player is told.
keepTrue(() => {
  const form = byId("roll-form");
  if (!form || !pickedFoe || pickedFoe === NOTHING || form.querySelector(`[name="foe"][value="${pickedFoe}"]`)) return;
  check(form, "foe", NOTHING);
  keep(form);
  hold(byId("roll-button"));
  toast("Your foe is down or gone, so none is picked.");
});
