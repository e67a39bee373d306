// Puts new cards in the log, marks them as new, and announces each one once to a screen reader.
import { all, byId, emit, keepTrue, make, wire } from "./dom.js";

const NEW_FOR_MS = 1200;
const SAID_FOR_MS = 20000;
const MOST_SAID_ON_RETURN = 3;

const cardsOf = (log) => Array.from(log ? log.children : []).filter((child) => child.id);
const latestCard = () => document.querySelector('#latest [id^="latest-"][data-outcome]');

function markNew(card) {
  card.classList.add("is-new");
  setTimeout(() => card.classList.remove("is-new"), NEW_FOR_MS);
}

function welcome(card) {
  markNew(card);
  if (card.dataset.say) {
    const sentence = byId("announcer").appendChild(make("p", {}, card.dataset.say));
    sentence.dataset.about = card.id;
    setTimeout(() => sentence.remove(), SAID_FOR_MS);
  }
  emit("table:card", card);
}

/** `cards` come oldest first. */
export function addCards(cards) {
  const log = byId("log");
  if (!log) return;
  for (const card of cards.filter((each) => !byId(each.id))) {
    for (const child of Array.from(log.children)) if (child.matches(".empty")) child.remove();
    log.prepend(card);
    wire(card);
  }
  while (log.children.length > Number(log.dataset.keep || Infinity)) log.lastElementChild.remove();
}

/** Returns a function that keeps the card being read in place, however many have arrived above it. */
function holdPlace(log) {
  const scroller = log && [log, document.scrollingElement].find((each) => each.scrollTop > 0);
  const edge = scroller === log && log ? log.getBoundingClientRect().top : 0;
  if (!scroller || (scroller !== log && log.getBoundingClientRect().top >= 0)) return () => {};
  const anchor = cardsOf(log).find((card) => card.getBoundingClientRect().bottom > edge);
  if (!anchor) return () => {};
  const offset = () => anchor.getBoundingClientRect().top - log.getBoundingClientRect().top + log.scrollTop;
  const [before, scrolled] = [offset(), scroller.scrollTop];
  return () => {
    if (anchor.isConnected) scroller.scrollTop = scrolled + offset() - before;
  };
}

/** Call before an update. Call what it returns afterwards, to welcome the cards that the update brought. */
export function watchCards() {
  const known = new Set(cardsOf(byId("log")).map((card) => card.id));
  const latest = latestCard();
  const latestId = latest && latest.id;
  const restorePlace = holdPlace(byId("log"));

  return (isSnapshot) => {
    restorePlace();
    const cards = cardsOf(byId("log")).reverse();
    // What comes in below the oldest known card is history, not news.
    const oldestKnown = cards.findIndex((card) => known.has(card.id));
    const news = cards.slice(oldestKnown + 1).filter((card) => !known.has(card.id));
    (isSnapshot ? news.slice(-MOST_SAID_ON_RETURN) : news).forEach(welcome);
    const docked = latestCard();
    if (docked && docked.id !== latestId) markNew(docked);
  };
}

// A card's announcement and toast leave with it, because an undone secret must leave the whole page.
keepTrue(() => all("[data-about]").forEach((words) => byId(words.dataset.about) || words.remove()));
