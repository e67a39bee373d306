// The player's tabs. They are plain links, and CSS shows the panel that the body names.
import { setAddress } from "./back.js";
import { all, byId, emit, keepTrue, on } from "./dom.js";

const body = document.body;
const links = () => all(":is(.tabs, .title) a[data-tab]");
const panelOf = (name) => document.querySelector(`[data-panel="${name}"]`);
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
  scrolled[body.dataset.tab] = panelOf(body.dataset.tab).scrollTop;
  body.dataset.tab = name;
  setAddress(link.href);
  markCurrent();
  panelOf(name).scrollTop = scrolled[name] || 0;
  emit("table:tab", name);
  if (!focused.getClientRects().length) link.focus({ preventScroll: true });
}

on("click", "a[data-tab]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // The menu has no tab, so the name that opened it also closes it.
  showTab(link.matches(".title [aria-current]") ? "now" : link.dataset.tab);
});

keepTrue(markCurrent);

on("click", "a[data-skip]", (link, event) => {
  event.preventDefault();
  if (!byId("log").getClientRects().length) showTab("now");
  document.querySelector(link.getAttribute("href")).focus();
});
