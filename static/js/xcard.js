// An open dialog shuts out the rest of the page, so the X-card moves into it for that time.
import { byId, keepTrue, make } from "./dom.js";

const [card, dialog] = [byId("xcard"), byId("dialog")];
const place = make("span", { className: "xcard-place" });

function follow() {
  if (dialog.open && card.parentElement !== dialog) {
    Object.assign(place.style, { width: `${card.offsetWidth}px`, height: `${card.offsetHeight}px` });
    card.replaceWith(place);
    dialog.append(card);
  } else if (!dialog.open && place.isConnected) place.replaceWith(card);
}

if (card) {
  keepTrue(follow);
  dialog.addEventListener("close", follow);
}
