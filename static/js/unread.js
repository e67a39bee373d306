// A phone shows one tab at a time, so what happens at the table is pointed out on the others.
import { all, byId, keepTrue, on } from "./dom.js";
import { toast } from "./toast.js";

const TOLD_KINDS = ["message", "clue-found", "scene-start", "intrusion", "event"];

const isLogInView = () => byId("log").getClientRects().length > 0;
let hasUnread = false;

function showMark() {
  for (const tab of all('.tabs a[data-tab="log"]')) {
    tab.classList.toggle("has-unread", hasUnread);
    if (hasUnread) tab.setAttribute("aria-description", "New entries");
    else tab.removeAttribute("aria-description");
  }
}

if (document.body.dataset.page === "player") {
  document.addEventListener("table:card", ({ detail: card }) => {
    // One's own roll is docked, and what is for one's eyes alone waits at the top of the page.
    const isShownAlready = byId(card.id.replace("entry-", "latest-")) || card.matches(".is-private");
    if (isLogInView() || isShownAlready) return;
    hasUnread = true;
    showMark();
    if (TOLD_KINDS.includes(card.dataset.kind)) toast(card.dataset.say, false, { isSaid: true });
  });
  on("click", '.tabs a[data-tab="log"]', () => {
    hasUnread = false;
    showMark();
  });
  keepTrue(showMark);
}
