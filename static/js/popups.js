// A short menu is a <details class="popup">. It opens beside its summary, and shuts once something is picked.
import { all, keepTrue } from "./dom.js";

const MARGIN = 8;
const openOnes = () => all(".popup[open]");
const within = (wanted, most) => Math.max(MARGIN, Math.min(wanted, most - MARGIN));

/** The menu is fixed to the window, so that no scrolling column cuts it off. It never covers its own summary. */
function place(popup) {
  const [summary, menu] = popup.children;
  const { top, bottom, left, right } = summary.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const [above, below] = [top - MARGIN, clientHeight - bottom - MARGIN];
  const opensUp = menu.scrollHeight > below && above > below;
  menu.style.maxHeight = `${opensUp ? above : below}px`;
  menu.style.top = `${opensUp ? top - menu.offsetHeight : bottom}px`;
  menu.style.left = `${within(left < clientWidth / 2 ? left : right - menu.offsetWidth, clientWidth - menu.offsetWidth)}px`;
}

function shut(popup) {
  if (popup.contains(document.activeElement)) popup.firstElementChild.focus();
  for (const details of [popup, ...all("details", popup)]) details.open = false;
}

const placeAll = () => openOnes().forEach(place);
keepTrue(placeAll);
window.addEventListener("resize", placeAll);
for (const type of ["toggle", "scroll"]) document.addEventListener(type, placeAll, true);

document.addEventListener("click", ({ target }) => {
  const isPick = target.closest("a, button") && !target.closest("[data-repeats]");
  for (const popup of openOnes()) if (isPick || !popup.contains(target)) shut(popup);
});

document.addEventListener("focusin", ({ target }) => {
  for (const popup of openOnes()) if (!popup.contains(target)) shut(popup);
});

document.addEventListener("keydown", (event) => {
  const [popup] = openOnes();
  if (!popup) return;
  if (event.key === "Escape") shut(popup);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = all("summary, a, button:enabled", popup).filter((item) => item.getClientRects().length);
  items[(items.indexOf(document.activeElement) + step + items.length) % items.length].focus();
});
