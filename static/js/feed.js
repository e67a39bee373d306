// The feed: its filter, scrolling back past what the page holds, the mark for new cards, and the arrow keys.
import { all, byId, focus, on } from "./dom.js";
import { follow } from "./following.js";
import { feedInView, holdPlace, isScrolledBack, sortsIn } from "./log.js";

const feed = byId("feed");
const [live, past, news] = ["log", "feed-past", "log-news"].map((id) => () => byId(id));
const isInView = (card) => card.getBoundingClientRect().bottom > feedInView().getBoundingClientRect().top - 100;

let [unseen, isFetching] = [0, false];

function countUnseen(count) {
  unseen = count;
  news().hidden = !count;
  news().textContent = count === 1 ? "1 new entry ↓" : `${count} new entries ↓`;
}

/** Above the oldest card of a sort that the page holds no more of, the live feed has gaps. */
function hasReachedAGap() {
  const shown = sortsIn(live()).filter(({ name }) => ["all", name].includes(feed.dataset.show));
  return shown.some(({ cards, most }) => cards.length >= most && isInView(cards[cards.length - 1]));
}

async function readBack(address) {
  if (isFetching) return;
  isFetching = true;
  const isFetched = await follow("feed-past", address);
  isFetching = false;
  if (!isFetched || live().hidden) return;
  if (!isScrolledBack(live())) return toTheFoot();
  const [restorePlace, hadFocus] = [holdPlace(), live().contains(document.activeElement)];
  live().hidden = true;
  restorePlace();
  if (hadFocus) focus(past());
}

function toTheFoot() {
  const hadFocus = past().contains(document.activeElement);
  past().hidden = true;
  past().replaceChildren();
  live().hidden = false;
  live().scrollTop = 0;
  countUnseen(0);
  if (hadFocus) focus(live());
}

function onScroll({ target: log }) {
  if (log !== feedInView()) return;
  if (!isScrolledBack(log)) return log === live() ? countUnseen(0) : toTheFoot();
  if (log === live() && hasReachedAGap()) readBack(`feed?show=${feed.dataset.show}`);
  if (log === past() && log.dataset.further && isInView(log.lastElementChild)) readBack(log.dataset.further);
}

if (feed) {
  feed.addEventListener("scroll", onScroll, { capture: true, passive: true });
  on("change", "#feed-filter", ({ value }) => {
    feed.dataset.show = value;
    toTheFoot();
  });
  on("click", "#log-news", () => {
    feed.dataset.show = byId("feed-filter").value = "all";
    toTheFoot();
    focus(live());
  });
  document.addEventListener("table:card", ({ detail: card }) => {
    const isFilteredOut = feed.dataset.show === (card.hasAttribute("data-line") ? "rolls" : "talk");
    if (isFilteredOut || isScrolledBack(feedInView())) countUnseen(unseen + 1);
  });
  // Whoever speaks or rolls wants to see it. A frame may have removed the form by now, so its address says which it was.
  document.addEventListener("form:done", ({ detail: { source } }) => {
    if (/^do-(say|roll|answer|reroll)\b/.test(source.getAttribute("action"))) toTheFoot();
  });

  // A card shows its tools while it has the focus.
  on("click", ".feed > .log > [id]", (card) => card.contains(document.activeElement) || focus(card));
  on("keydown", ".feed > .log", (log, event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    const cards = all(":scope > [id]", log).filter((card) => card.offsetHeight);
    const next = cards[cards.findIndex((card) => card.contains(document.activeElement)) + step];
    if (!next) return;
    event.preventDefault();
    focus(next);
    next.scrollIntoView({ block: "nearest" });
  });
}
