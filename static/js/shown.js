// What the GM shows: a phone can close it and zoom, and the TV makes it fit.
import { all, keepTrue, on } from "./dom.js";
import { withStorage } from "./drafts.js";

const SMALLEST = 0.55;
const WIDE = 1.3;
const sheet = () => document.querySelector("details.shown");
let needs = all("#needs .needs").length;
let zoomed = "";
let seen = null;

function close() {
  if (sheet()) sheet().open = false;
}

document.addEventListener(
  "toggle",
  ({ target }) => target === sheet() && withStorage(() => sessionStorage.setItem("closed", target.open ? "" : target.id)),
  true,
);

document.addEventListener("keydown", (event) => event.key === "Escape" && close());
on("click", '.shown a[href^="casebook"]', close);

function showZoom() {
  for (const link of all("a[data-zoom]")) link.parentElement.classList.toggle("is-zoomed", link.href === zoomed);
}

on("click", "a[data-zoom]", (link, event) => {
  event.preventDefault();
  const [frame, box] = [link.parentElement, link.firstElementChild.getBoundingClientRect()];
  zoomed = zoomed === link.href ? "" : link.href;
  showZoom();
  // The spot that was tapped comes to the middle.
  frame.scrollLeft = (frame.scrollWidth * (event.clientX - box.left)) / box.width - frame.clientWidth / 2;
  frame.scrollTop = (frame.scrollHeight * (event.clientY - box.top)) / box.height - frame.clientHeight / 2;
});

/** The server has cut a long text into parts by its letters. This makes up for what letters cannot tell. */
function fit() {
  const picture = document.querySelector(".shown-picture img");
  if (picture && picture.naturalWidth > picture.naturalHeight * WIDE) document.body.dataset.widePicture = "";
  else delete document.body.dataset.widePicture;
  for (const words of all(".screen [data-fit]")) {
    words.style.fontSize = "";
    const usual = parseFloat(getComputedStyle(words).fontSize);
    for (let scale = 0.95; words.scrollHeight > words.clientHeight + 1 && scale > SMALLEST; scale -= 0.05) {
      words.style.fontSize = `${usual * scale}px`;
    }
  }
}

document.addEventListener("load", fit, true);
window.addEventListener("resize", fit);

keepTrue(() => {
  const [id, waiting] = [sheet() && sheet().id, all("#needs .needs").length];
  // What comes to need the player must not lie under a picture that was up already.
  if (id === seen ? waiting > needs : id === withStorage(() => sessionStorage.getItem("closed"))) close();
  [seen, needs] = [id, waiting];
  showZoom();
  fit();
});
