// New cards that arrive out of sight are pointed out: on a phone's other tabs, and over the GM's scrolled log.
import { all, byId, keepTrue, on } from "./dom.js";
import { toast } from "./toast.js";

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
    const docked = byId(card.id.replace("entry-", "latest-"));
    if (isLogInView() || (docked && docked.getClientRects().length)) return;
    if (docked) return toast(card.dataset.say, false, { card });
    // What is for one's eyes alone waits at the top of the page.
    if (card.matches(".is-private")) return;
    hasUnread = true;
    showMark();
    if (card.dataset.announced) toast(card.dataset.say, false, { card });
  });
  on("click", '.tabs a[data-tab="log"]', () => {
    hasUnread = false;
    showMark();
  });
  keepTrue(showMark);
}

if (byId("log-news")) {
  const [button, log] = [byId("log-news"), byId("log")];
  let unseen = 0;
  const show = (count) => {
    unseen = count;
    button.hidden = !count;
    button.textContent = `${count} new ${count === 1 ? "entry" : "entries"}`;
  };
  document.addEventListener("table:card", ({ detail: card }) => {
    if (card.getBoundingClientRect().bottom <= log.getBoundingClientRect().top) show(unseen + 1);
  });
  log.addEventListener("scroll", () => log.scrollTop || show(0));
  button.addEventListener("click", () => {
    log.scrollTop = 0;
    log.focus();
  });
}
