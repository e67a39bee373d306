// What the GM shows: it comes up on the Now tab, where a player can close it and zoom.
import { all, isText, keepTrue, on } from "./dom.js";
import { withStorage } from "./drafts.js";
import { showTab } from "./tabs.js";

const sheet = () => document.querySelector("details.shown");
let zoomed = "";
let seen = sheet() && sheet().id;

function close() {
  if (sheet()) sheet().open = false;
}

document.addEventListener(
  "toggle",
  ({ target }) =>
    target === sheet() && withStorage(() => sessionStorage.setItem("closed", target.open ? "" : target.id)),
  true,
);

on("keydown", "body", (_, event) => {
  if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog[open]")) close();
});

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
  const id = sheet() && sheet().id;
  if (id && id === withStorage(() => sessionStorage.getItem("closed"))) close();
  else if (id && id !== seen && !isText(document.activeElement)) showTab("now");
  seen = id;
  showZoom();
});
