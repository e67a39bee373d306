// A tap does what the person saw. A control that has just been pressed, or has just moved to where another one was,
// takes no tap for a moment. The keyboard is never held back, and neither is the X-card.
import { all } from "./dom.js";
import { toast } from "./toast.js";

const HOLD_MS = 500;
const CONTROLS = "button, a[href], summary";
const NEVER_HELD = ".xcard";
const REPEATS = '[data-repeats] *, button[type="button"], a[data-tab], a[data-zoom], summary';
const isWatched = !["screen", "overlay"].includes(document.body.dataset.page);

const holds = new WeakMap();
let moved = []; // The places of the controls that are held because they moved, and when each hold ends.
let last = null; // The latest tap.

/** What a control does. An update may give the same element another job. */
function jobOf(control) {
  const form = control.form;
  if (!form) return control.getAttribute("href") || control.id || control.textContent;
  const about = form.getAttribute("method") === "get" ? all("input", form).map((field) => field.value) : [];
  return [form.getAttribute("action"), control.value, ...about].join(" ");
}

const contains = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
const shared = (a, b, low, high) => Math.max(0, Math.min(a[high], b[high]) - Math.max(a[low], b[low]));
const overlap = (a, b) => shared(a, b, "left", "right") * shared(a, b, "top", "bottom");

function placesNow() {
  const root = document.querySelector("dialog[open]") || document;
  return all(CONTROLS, root)
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < window.innerHeight)
    .map((place) => Object.assign(place, { job: jobOf(place.control) }));
}

/** Makes a control ignore taps for a moment. An animation ends by itself, and leaves nothing for an update to undo. */
export function hold(control) {
  if (control.matches(NEVER_HELD)) return;
  holds.set(control, control.animate({ pointerEvents: ["none", "none"] }, HOLD_MS));
}

export const isJustAfterATap = () => last !== null && performance.now() - last.at < HOLD_MS;

/** The second half of a double tap lands where the first did, whatever is there by then. */
function guardLastTap() {
  if (!isJustAfterATap()) return;
  const under = document.elementFromPoint(last.x, last.y);
  const control = under && under.closest(CONTROLS);
  if (control && jobOf(control) !== last.job) hold(control);
}

/** Call before an update. Call what it returns afterwards. */
export function watchControls() {
  const before = isWatched ? placesNow() : [];
  return () => {
    const now = performance.now();
    moved = moved.filter(({ until }) => until > now);
    for (const { control, box, job } of before.length ? placesNow() : []) {
      const covering = (isSame) =>
        Math.max(0, ...before.filter((old) => (old.job === job) === isSame).map((old) => overlap(old.box, box)));
      // Hold a control only if it has moved and now covers another's old place. A slight shift or overlap is harmless.
      const hasMoved = covering(true) < box.width * box.height * 0.9;
      if (hasMoved && covering(false) > covering(true) / 4) {
        hold(control);
        moved.push({ box, until: now + HOLD_MS, dialog: control.closest("dialog") });
      }
    }
  };
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // From the keyboard or a script.
    const control = event.target.closest(CONTROLS);
    const [now, x, y] = [performance.now(), event.clientX, event.clientY];
    if (control && control.matches(NEVER_HELD)) return;
    // Ignore the second half of a double click that began on the previous page.
    if (control && event.detail > 1 && !last) return swallow(event);
    const isHeld = holds.has(control) && holds.get(control).playState !== "finished";
    // A control that has moved behind a dialog does not block a tap in the dialog.
    const isHere = ({ box, dialog }) => contains(box, x, y) && dialog === event.target.closest("dialog");
    if ((isHeld || !control) && moved.some((place) => place.until > now && isHere(place))) {
      if (!isJustAfterATap()) toast("That had just moved, so nothing was pressed.");
      return swallow(event);
    }
    if (isHeld) return swallow(event);
    if (!control) return;
    last = { x, y, at: now, job: jobOf(control) };
    if (!control.matches(REPEATS)) hold(control);
  },
  true,
);

// A tap may itself uncover another control, by closing a dialog or changing the tab.
window.addEventListener("click", guardLastTap);
document.addEventListener("table:changed", guardLastTap);
document.addEventListener("close", guardLastTap, true);
