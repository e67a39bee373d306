// The shared screen: its moments, its sound, full screen, and keeping the TV awake.
import { all, byId, keepTrue, make, on } from "./dom.js";
import { isSoundOn, play, toggleSound } from "./sound.js";

const WORDS = { critical: "Critical", intrusion: "Intrusion", overreach: "Overreach", despair: "Despair" };

function showMoment(kind) {
  play(kind);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (byId("moment")) byId("moment").remove();
  const moment = make("div", { id: "moment" }, make("p", {}, WORDS[kind]));
  moment.dataset.kind = kind;
  moment.setAttribute("aria-hidden", "true");
  moment.addEventListener("animationend", () => moment.remove());
  document.body.append(moment);
}

function isClockFull() {
  const clock = document.querySelector('[role="meter"][aria-label^="Intrusion"]');
  return clock !== null && clock.getAttribute("aria-valuenow") === clock.getAttribute("aria-valuemax");
}

function showSound() {
  for (const button of all("[data-sound]")) button.setAttribute("aria-pressed", isSoundOn());
}

/** The lock needs HTTPS or localhost, may be refused, and ends whenever the page is hidden. */
function stayAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

let wasFull = isClockFull();
keepTrue(() => {
  if (isClockFull() && !wasFull) showMoment("intrusion");
  wasFull = isClockFull();
  showSound();
});
document.addEventListener("table:card", ({ detail: card }) => {
  if (card.dataset.outcome) play("roll");
  if (card.dataset.moment in WORDS) showMoment(card.dataset.moment);
});
on("click", "[data-sound]", () => {
  toggleSound();
  showSound();
});
on("click", "[data-fullscreen]", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
for (const button of all("[data-fullscreen]")) button.hidden = !document.fullscreenEnabled;
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
