// Plays the moments that take the TV's screen. #moments holds, hidden, each one that is true now.
import { all, byId, emit, keepTrue, make } from "./dom.js";
import { play } from "./sound.js";
import { isLive, isPaused } from "./tv_state.js";

const LEAST_MS = 4000;
const MS_A_WORD = 200;
const DICE_MS = 2200; // For the dice to land, and to be read.
const FADE_MS = 400;

const held = () => all("#moments .moment");

let known = new Set(held().map((moment) => moment.id));
let newCards = [];
let queue = []; // The ids of the moments that wait. The first may be on the screen.
let diceAreReadAt = 0;
let timer = null;
let drawnFrom = "";

function draw(source) {
  const copy = source.cloneNode(true);
  copy.removeAttribute("id");
  byId("moment").textContent = "";
  byId("moment").append(copy);
  drawnFrom = source.innerHTML;
  emit("tv:drawn");
}

// This is no CSS animation, because reduced motion turns those off, and a fade should stay.
const fade = (from, to) => byId("moment").animate({ opacity: [from, to] }, { duration: FADE_MS, fill: "forwards" });

function playNext() {
  clearTimeout(timer);
  if (!queue.length || byId("moment")) return;
  if (Date.now() < diceAreReadAt) {
    timer = setTimeout(playNext, diceAreReadAt - Date.now());
    return;
  }
  const source = byId(queue[0]);
  const lasts = LEAST_MS + MS_A_WORD * source.querySelector(".moment-text").textContent.trim().split(/\s+/).length;
  const screen = document.body.appendChild(make("div", { id: "moment" }));
  screen.setAttribute("aria-hidden", "true"); // Its card has been announced.
  screen.style.setProperty("--lasts", `${lasts}ms`);
  draw(source);
  fade(0, 1);
  play(source.dataset.tune);
  timer = setTimeout(() => {
    fade(1, 0);
    timer = setTimeout(() => keepOnly(queue.slice(1)), FADE_MS);
  }, lasts);
}

function keepOnly(ids) {
  if (byId("moment") && ids[0] !== queue[0]) byId("moment").remove();
  queue = ids;
  if (!byId("moment")) playNext();
  else if (byId(queue[0]).innerHTML !== drawnFrom) draw(byId(queue[0]));
}

/** A moment needs a new card as its cause, so an undo that brings back an old state plays nothing. */
function isCued(moment) {
  const cue = moment.dataset.cue;
  return !known.has(moment.id) && newCards.some((card) => !cue || card.dataset.moment === cue);
}

document.addEventListener("table:card", ({ detail: card }) => {
  newCards.push(card);
  // Dice that are thrown while a moment waits do not put it off again.
  if (card.querySelector(".die") && !queue.length) diceAreReadAt = Date.now() + DICE_MS;
});

keepTrue(() => {
  const fresh = isLive() ? held().filter(isCued) : [];
  keepOnly(isPaused() ? [] : [...queue.filter(byId), ...fresh.map((moment) => moment.id)]);
  known = new Set(held().map((moment) => moment.id));
  newCards = [];
});
