// Whether the TV should make a show of what has just arrived.
import { byId } from "./dom.js";

/** False while the page catches up with what it missed. */
export const isLive = () => document.body.dataset.connection !== "offline";
export const isPaused = () => byId("pause").children.length > 0;
