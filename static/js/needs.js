// What waits for the player shows in the tab's title, and the phone vibrates when something new arrives.
import { all, byId, keepTrue, on } from "./dom.js";
import { clearCardToast } from "./toast.js";

const heading = () => all("#title h1").map((each) => each.textContent.trim().replace(/\s+/g, " "))[0] || "";
// The title starts with the page's heading, and follows it through a change of name.
const afterHeading = document.title.slice(heading().length);
const waiting = () => all("#needs .needs").map((need) => need.id || need.textContent);
let known = waiting();

keepTrue(() => {
  const needs = waiting();
  const title = heading() + afterHeading;
  const wanted = needs.length ? `(${needs.length}) Needs you · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  // A browser refuses, with an error in its console, until the page has been touched.
  const mayVibrate = navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive);
  const fresh = all("#needs .needs").find((need, place) => !known.includes(needs[place]));
  if (fresh && mayVibrate) navigator.vibrate([120, 80, 120]);
  if (fresh) clearCardToast();
  known = needs;
  pointAbove();
});

/** The page never scrolls by itself, so a button points up at anything that waits out of sight. */
function pointAbove() {
  const [pointer, need] = [byId("needs-above"), document.querySelector("#needs .needs")];
  if (!pointer) return;
  const { top, height } = need ? need.getBoundingClientRect() : {};
  pointer.hidden = !height || top + height / 2 > document.querySelector(".topbar").offsetHeight;
}

window.addEventListener("scroll", pointAbove, { passive: true });
on("click", "#needs-above", () => window.scrollTo(0, 0));
