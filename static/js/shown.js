// What the GM shows: a phone can close it and zoom.
import { all, keepTrue, on } from "./dom.js";
import { withStorage } from "./drafts.js";

const sheet = () => document.querySelector("details.shown");
let needs = all("#needs .needs").length;
let zoomed = "";
let seen = null;

function close() {
  if (sheet()) sheet().open = false;
}

document.addEventListener(
  "toggle",
  ({ target }) =>
    target === sheet() && withStorage(() => sessionStorage.setItem("closed", target.open ? "" : target.id)),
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

keepTrue(() => {
  const [id, waiting] = [sheet() && sheet().id, all("#needs .needs").length];
  // Close it if a new prompt arrives while it is up, or if the player had closed this same one before.
  if (id === seen ? waiting > needs : id === withStorage(() => sessionStorage.getItem("closed"))) close();
  [seen, needs] = [id, waiting];
  showZoom();
});
