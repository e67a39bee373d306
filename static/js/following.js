// A part of a page with no region of its own fetches itself again: when the log changes, or every so often.
import { all, byId } from "./dom.js";
import { applyFrame } from "./frames.js";

const FOLLOWERS = "[data-follows]";
const SETTLE_MS = 150;
const GONE = [403, 404];
let timer;
let newest = 0;

async function refresh(part) {
  const mine = (newest += 1);
  const address = new URL(part.dataset.follows, location.href);
  const reply = await fetch(address, { cache: "no-store" });
  if (reply.redirected) return location.replace(reply.url);
  if (GONE.includes(reply.status)) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  // With no socket, this is also how the page hears of a pause.
  const ids = document.body.hasAttribute("ws-connect") ? [part.id] : [part.id, "pause"];
  const fresh = ids.map((id) => page.getElementById(id)).filter((each) => each && byId(each.id));
  if (mine === newest && fresh.length) applyFrame(fresh.map((each) => document.importNode(each, true)));
}

// A failed fetch needs no message: the next change or tick tries again.
const refreshAll = () => all(FOLLOWERS).forEach((part) => refresh(part).catch(() => {}));

document.addEventListener("table:log", () => {
  clearTimeout(timer);
  timer = setTimeout(refreshAll, SETTLE_MS);
});

for (const part of all(`${FOLLOWERS}[data-every]`)) {
  setInterval(() => document.hidden || refreshAll(), Number(part.dataset.every));
}
