// New cards that arrive out of sight are pointed out: on a phone's other tabs, and over the GM's scrolled log.
import { all, byId, keepTrue, on } from "./dom.js";
import { toastCard } from "./toast.js";

const isLogInView = () => byId("log").getClientRects().length > 0;
const NEWS = { log: "New entries", casebook: "Something has changed" };
const unread = new Set();

function showMarks() {
  for (const tab of all(".tabs a[data-tab]")) {
    tab.classList.toggle("has-unread", unread.has(tab.dataset.tab));
    if (unread.has(tab.dataset.tab)) tab.setAttribute("aria-description", NEWS[tab.dataset.tab]);
    else tab.removeAttribute("aria-description");
  }
}

if (document.body.dataset.page === "player") {
  document.addEventListener("table:card", ({ detail: card }) => {
    const docked = byId(card.id.replace("entry-", "latest-"));
    if (isLogInView() || (docked && docked.getClientRects().length)) return;
    if (docked) return toastCard(card);
    // A private card needs no mark, as it has a notice at the top of the page.
    if (card.matches(".is-private")) return;
    unread.add("log");
    showMarks();
    if (card.dataset.announced) toastCard(card);
  });
  document.addEventListener("table:casebook", () => document.body.dataset.tab === "casebook" || unread.add("casebook"));
  on("click", ".tabs a[data-tab]", (tab) => {
    unread.delete(tab.dataset.tab);
    showMarks();
  });
  keepTrue(() => {
    unread.delete(document.body.dataset.tab);
    showMarks();
  });
}
