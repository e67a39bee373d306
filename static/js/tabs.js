// The player's tabs. They are plain links, and CSS shows the panel that the body names.
import { setAddress } from "./back.js";
import { all, keepTrue, on } from "./dom.js";

const body = document.body;
const links = () => all(".tabs a[data-tab]");
const scrolled = {};

function markCurrent() {
  for (const link of links()) {
    if (link.dataset.tab === body.dataset.tab) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

export function showTab(name) {
  const link = links().find((each) => each.dataset.tab === name);
  if (!link || name === body.dataset.tab) return;
  const focused = document.activeElement;
  scrolled[body.dataset.tab] = window.scrollY;
  body.dataset.tab = name;
  setAddress(link.href);
  markCurrent();
  window.scrollTo(0, scrolled[name] || 0);
  if (!focused.getClientRects().length) link.focus({ preventScroll: true });
}

on("click", "a[data-tab]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showTab(link.dataset.tab);
});

keepTrue(markCurrent);

on("click", "a[data-skip]", (link, event) => {
  event.preventDefault();
  showTab("log");
  document.querySelector(link.getAttribute("href")).focus();
});
