// Shows each new line that is spoken in character for a while. The lines themselves stay hidden in the log.
import { byId, emit, keepTrue } from "./dom.js";
import { PAGE_MS, pagesOf } from "./fit.js";
import { isLive, isPaused } from "./tv_state.js";

const SHOWN_MS = 20000;
const MOST_LINES = 3;

let lines = []; // Each has the id of its card, that card's HTML, and the copy that is shown.

function copyOf(card) {
  const copy = card.cloneNode(true);
  for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
  for (const name of ["data-line", "hidden"]) copy.removeAttribute(name);
  copy.querySelector(".prose").dataset.fit = "shrink pages";
  return copy;
}

function keepOnly(kept) {
  const gone = lines.filter((line) => !kept.includes(line));
  lines = kept;
  for (const line of gone) line.copy.remove();
  if (gone.length) emit("tv:drawn");
}

/** A line of several pages stays until each has had its turn. */
function expire(line) {
  const drop = () => keepOnly(lines.filter((other) => other !== line));
  const left = pagesOf(line.copy.querySelector(".prose")) * PAGE_MS - SHOWN_MS;
  if (left > 0) setTimeout(drop, left);
  else drop();
}

document.addEventListener("table:card", ({ detail: card }) => {
  if (!(byId("talk") && card.hasAttribute("data-in-character") && isLive())) return;
  const line = { id: card.id, html: card.innerHTML, copy: byId("talk").appendChild(copyOf(card)) };
  lines.push(line);
  setTimeout(expire, SHOWN_MS, line);
});

keepTrue(() => {
  keepOnly(isPaused() ? [] : lines.filter((line) => byId(line.id)).slice(-MOST_LINES));
  for (const line of lines.filter((each) => byId(each.id).innerHTML !== each.html)) {
    const [card, old] = [byId(line.id), line.copy];
    Object.assign(line, { html: card.innerHTML, copy: copyOf(card) });
    old.replaceWith(line.copy);
    emit("tv:drawn");
  }
});
