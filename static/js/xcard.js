// The X-card can always be pressed: over a dialog, and with no connection.
import { byId, keepTrue } from "./dom.js";
import { withStorage } from "./drafts.js";
import { poll } from "./live.js";
import { applyReply, describe, post } from "./replies.js";
import { clearToastOf, toast } from "./toast.js";

const RETRY_MS = 1000;
const TIMEOUT_MS = 4000;
const WAITING = "The table did not answer. The X-card is sent as soon as you are connected again.";

const [card, dialog] = [byId("xcard"), byId("dialog")];
const address = card && card.getAttribute("action");
const home = document.createComment("The X-card's place");
// An unsent press is kept over a reload, which is the first thing that many people try.
let isUnsent = Boolean(card && withStorage(() => sessionStorage.getItem(address)));
let isSending = false;
let retry;

/** An open dialog shuts out the rest of the page, so the X-card moves into it for that time. */
function followDialog() {
  if (dialog.open && card.parentElement !== dialog) {
    card.replaceWith(home);
    dialog.append(card);
  } else if (!dialog.open && home.isConnected) home.replaceWith(card);
}

function setUnsent(value) {
  isUnsent = value;
  withStorage(() => (value ? sessionStorage.setItem(address, "unsent") : sessionStorage.removeItem(address)));
  if (!value) clearToastOf(WAITING);
}

async function send() {
  clearTimeout(retry);
  if (!isUnsent || isSending) return;
  isSending = true;
  // The page's address names the seat, so there is no referrer.
  const reply = await post(address, card, { referrer: "", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  isSending = false;
  if (reply && reply.status < 500) {
    setUnsent(false);
    applyReply(reply, describe(card, true));
    poll();
  } else if (isUnsent) {
    if (byId("toast").textContent !== WAITING) toast(WAITING, true);
    retry = setTimeout(send, RETRY_MS);
  }
}

if (card) {
  keepTrue(followDialog);
  dialog.addEventListener("close", followDialog);
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    setUnsent(true);
    send();
  });
  // Once play is paused the press has done its work, and sending it again might undo the GM's "Resume play".
  keepTrue(() => isUnsent && document.querySelector("#pause .pause") && setUnsent(false));
  send();
}
