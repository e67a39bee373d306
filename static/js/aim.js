// A foe and a weapon stay picked, over a reload too, until another roll is.
import { byId, check, on } from "./dom.js";
import { withStorage } from "./drafts.js";
import { preview } from "./preview.js";

const NOTHING = "~";
const KEPT = `aim ${location.pathname}`;
const aimOf = (form) => ["foe", "weapon"].map((name) => new FormData(form).get(name));
const isArmed = (form) => aimOf(form).every((value) => value && value !== NOTHING);

function keep(form) {
  if (form === byId("roll-form")) withStorage(() => sessionStorage.setItem(KEPT, JSON.stringify(aimOf(form))));
}

/** Returns whether a weapon was in hand. */
export function putWeaponAway(form) {
  if (!isArmed(form)) return false;
  check(form, "foe", NOTHING);
  keep(form);
  return true;
}

// A click, since the chip may be the one that was checked all along.
on("click", '[name="pool"], [name="skill"], [name="knack"]', ({ form }) => putWeaponAway(form) && preview(form));
on("change", "#roll-form", keep);

// In a fight, picking a foe takes up the best weapon, unless the player has picked among those.
let isWeaponPicked = false;
on("click", '[name="weapon"]', () => (isWeaponPicked = true));
on("click", '#roll-form [name="foe"]', ({ form, value }) => {
  const best = form.querySelector('[name="weapon"]');
  if (best && value !== NOTHING && !isWeaponPicked && !isArmed(form) && document.querySelector("#turn .turn")) best.checked = true;
});

const form = byId("roll-form");
const [foe, weapon] = (form && withStorage(() => JSON.parse(sessionStorage.getItem(KEPT)))) || [];
if (weapon) check(form, "weapon", weapon);
if (foe && foe !== NOTHING && check(form, "foe", foe)) preview(form, { isUnasked: true });
