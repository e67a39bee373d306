// Marking damage by tapping a track. Taps show at once and are sent together after a pause, as what they added and
// cleared. Until the server's track has caught up, the boxes stay as they were tapped, whatever else arrives.
import { all, byId, keepTrue, make, on } from "./dom.js";
import { poll } from "./live.js";
import { applyReply, describe, submit } from "./replies.js";
import { hold } from "./taps.js";

const PAUSE_MS = 1500;
const KEYBOARD_PAUSE_MS = 3000;
const CATCH_UP_MS = 2500;

// By a track's id: the marks that it `shows`, those that were last `sent`, and what the page was served before that.
const unsettled = new Map();
// By a box's id, the mark that it showed before the latest update.
const seen = new Map();

const boxesOf = (track) => all(".box", track);
const servedMarks = (track) => boxesOf(track).map((box) => box.dataset.mark);
const servedState = (track) => [...servedMarks(track), track.querySelector(".damage-undo").dataset.entry].join();
const count = (marks, mark) => marks.filter((each) => each === mark).length;
const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

function show(track, wasTapped = false) {
  const taps = unsettled.get(track.id);
  track.classList.toggle("is-unsettled", Boolean(taps));
  boxesOf(track).forEach((box, place) => {
    const mark = (taps ? taps.shows[place] : box.dataset.mark) || "";
    box.className = mark ? `box is-${mark}` : "box";
    box.classList.toggle("is-tapped", Boolean(taps) && taps.latest === place);
    box.setAttribute("aria-label", box.getAttribute("aria-label").replace(/\w+$/, mark ? capitalized(mark) : "clear"));
    // A box that has changed under the finger takes no tap for a moment.
    if (!wasTapped && seen.has(box.id) && seen.get(box.id) !== mark) hold(box);
    seen.set(box.id, mark);
  });
}

function settle(id) {
  clearTimeout(unsettled.get(id).timer);
  unsettled.delete(id);
  if (byId(id)) show(byId(id));
}

function post(action, args, onReply = () => {}) {
  const form = make("form");
  for (const name of ["action", "hx-post"]) form.setAttribute(name, `do-${action}?${new URLSearchParams(args)}`);
  const apply = (reply) => {
    applyReply(reply, describe(form, true));
    onReply(reply);
    poll();
  };
  return submit(form, apply, { keepalive: true });
}

async function send(id) {
  const [track, taps] = [byId(id), unsettled.get(id)];
  clearTimeout(taps.timer);
  taps.isWaiting = false;
  const amounts = track.dataset.cycle
    .split(" ")
    .map((mark) => [mark, count(taps.shows, mark) - count(taps.sent, mark)]);
  let isStored = false;
  if (amounts.some(([, amount]) => amount)) {
    Object.assign(taps, { sent: [...taps.shows], servedBefore: servedState(track), sending: taps.sending + 1 });
    await post("tap-track", [["track", track.dataset.damage], ...amounts], (reply) => {
      isStored = reply.ok && !reply.text;
    });
    taps.sending -= 1;
  }
  if (taps.isWaiting || taps.sending || unsettled.get(id) !== taps) return;
  if (!isStored || servedState(byId(id)) !== taps.servedBefore) return settle(id);
  // The reply has overtaken the frame that holds the new track.
  taps.timer = setTimeout(() => settle(id), CATCH_UP_MS);
}

function sendAll(but = null) {
  for (const [id, taps] of unsettled) if (taps.isWaiting && byId(id) !== but) send(id);
}

on("click", ".damage .box", (box, event) => {
  const track = box.closest(".damage");
  if (!unsettled.has(track.id)) {
    unsettled.set(track.id, { shows: servedMarks(track), sent: servedMarks(track), sending: 0 });
  }
  const [taps, place] = [unsettled.get(track.id), boxesOf(track).indexOf(box)];
  const cycle = track.dataset.cycle.split(" ");
  taps.shows[place] = cycle[cycle.indexOf(taps.shows[place]) + 1] || "";
  clearTimeout(taps.timer);
  const timer = setTimeout(() => send(track.id), event.detail ? PAUSE_MS : KEYBOARD_PAUSE_MS);
  Object.assign(taps, { latest: place, isWaiting: true, timer });
  show(track, true);
});

on("click", ".damage-undo", (button) => {
  const { id } = button.closest(".damage");
  const taps = unsettled.get(id);
  hold(button);
  if (taps && taps.isWaiting) {
    taps.shows = [...taps.sent];
    send(id);
    show(byId(id));
  } else if (!taps && button.dataset.entry) post("undo", { entry: button.dataset.entry });
});

// Whatever the player does next, such as a roll, comes after the damage.
document.addEventListener("pointerdown", (event) => sendAll(event.target.closest(".damage")));
document.addEventListener("focusin", (event) => sendAll(event.target.closest(".damage")));
document.addEventListener("visibilitychange", () => sendAll());
window.addEventListener("pagehide", () => sendAll());

keepTrue(() => {
  for (const track of all(".damage")) {
    const taps = unsettled.get(track.id);
    if (taps && !taps.isWaiting && !taps.sending && servedState(track) !== taps.servedBefore) settle(track.id);
    else show(track);
  }
});
