// What waits for the player shows in the tab's title, and a new one buzzes.
import { all, keepTrue } from "./dom.js";
import { toast } from "./toast.js";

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
  // The page keeps its scroll position, so point at what has arrived out of sight.
  if (fresh && fresh.getBoundingClientRect().top < 0) toast("Something needs you, at the top of the page.");
  known = needs;
});
