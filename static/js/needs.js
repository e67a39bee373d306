// What waits for the player shows in the tab's title, and a new one buzzes.
import { all, keepTrue } from "./dom.js";

const title = document.title;
const waiting = () => all("#needs .needs").map((need) => need.id || need.textContent);
let known = waiting();

keepTrue(() => {
  const needs = waiting();
  const wanted = needs.length ? `(${needs.length}) Needs you · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  // A browser refuses, with an error in its console, until the page has been touched.
  const mayVibrate = navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive);
  if (mayVibrate && needs.some((need) => !known.includes(need))) navigator.vibrate([120, 80, 120]);
  known = needs;
});
