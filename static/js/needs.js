// What waits for the player shows in the tab's title, and the phone vibrates when something new arrives.
import { all, keepTrue } from "./dom.js";

const heading = () => all("#title h1").map((each) => each.textContent.trim().replace(/\s+/g, " "))[0] || "";
// The title starts with the page's heading, and follows it through a change of name.
const afterHeading = document.title.slice(heading().length);
const waiting = () => [
  ...all("#needs .needs, #needs .needs-elsewhere").map((need) => need.id),
  ...all("#secret_reply")
    .map((reply) => reply.dataset.waits)
    .filter(Boolean),
];
let known = waiting();

keepTrue(() => {
  const needs = waiting();
  const title = heading() + afterHeading;
  const wanted = needs.length ? `(${needs.length}) Needs you · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  // A browser refuses, with an error in its console, until the page has been touched.
  const mayVibrate = navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive);
  if (mayVibrate && needs.some((need) => !known.includes(need))) navigator.vibrate([120, 80, 120]);
  known = needs;
});
