// A form that got no answer may have arrived all the same. The server keeps its reply, and is asked for it again.
import { OUR_MARK } from "./dom.js";
import { clearToastOf, toast } from "./toast.js";

export const NO_ANSWER = "The table did not answer, so this may not have arrived. If it does not show, try again.";
export const ATTEMPT = "X-Attempt";
const NOT_HERE_YET = 202;
const WARN_AFTER_MS = 400;
const ASK_EVERY_MS = 1000;
const ASK_TIMEOUT_MS = 5000;
const MOST_ASKS = 120;

// For each form that may not have arrived, the attempt that got no answer.
const doubts = new Map();

/** crypto.randomUUID is missing on plain HTTP, as on a home network. */
export const newAttempt = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Stop asking for a form's lost reply. Call it also when the form is sent again, as the new reply settles it. */
export function endDoubt(source) {
  if (doubts.delete(source) && !doubts.size) clearToastOf(NO_ANSWER);
}

async function ask(attempt) {
  const options = { headers: { [ATTEMPT]: attempt }, referrer: "", signal: AbortSignal.timeout(ASK_TIMEOUT_MS) };
  const reply = await fetch("/lost-reply", options);
  if (!reply.headers.has(OUR_MARK) || reply.status === NOT_HERE_YET) return null;
  const [type, redirect] = ["Content-Type", "HX-Redirect"].map((name) => reply.headers.get(name) || "");
  return { ok: reply.ok, type, text: await reply.text(), url: reply.url, redirect };
}

/** Warns, and calls `onReply` if the form turns out to have arrived. */
export async function recoverReply(source, attempt, onReply) {
  const isInDoubt = () => doubts.get(source) === attempt;
  doubts.set(source, attempt);
  setTimeout(() => isInDoubt() && toast(NO_ANSWER, true), WARN_AFTER_MS);
  for (let asks = 0; asks < MOST_ASKS && isInDoubt(); asks += 1) {
    const reply = await ask(attempt).catch(() => null);
    if (reply && isInDoubt()) {
      endDoubt(source);
      return reply.redirect ? location.assign(reply.redirect) : onReply(reply);
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
  if (isInDoubt()) doubts.delete(source);
}
