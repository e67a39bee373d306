// Typing `[[` offers titles, beside the cursor.
import { all, byId, make, on, parse } from "./dom.js";

const OPEN_LINK = /\[\[([^[\]|#\n]{0,80})$/;
const MIRRORED = ["font", "lineHeight", "padding", "border", "width", "direction"];
const LEAST_ROOM = 160;

let field = null;
let asked = 0;

const typed = (each) => OPEN_LINK.exec(each.value.slice(0, each.selectionStart));
const options = () => all("#titles li");
const chosen = () => document.querySelector('#titles [aria-selected="true"]');

function close() {
  asked += 1;
  if (byId("titles")) byId("titles").remove();
  if (field) for (const name of ["aria-controls", "aria-activedescendant"]) field.removeAttribute(name);
}

function choose(option) {
  for (const each of options()) each.setAttribute("aria-selected", each === option);
  field.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

/** A browser does not say where a cursor is, so the text before it is laid out again, out of sight. */
function cursorLine() {
  const box = field.getBoundingClientRect();
  if (field.tagName === "INPUT") return box;
  const mark = make("span", {}, "[");
  const mirror = make("div", {}, field.value.slice(0, field.selectionStart - typed(field)[0].length), mark);
  for (const name of MIRRORED) mirror.style[name] = getComputedStyle(field)[name];
  Object.assign(mirror.style, { position: "fixed", top: 0, whiteSpace: "pre-wrap", overflowWrap: "break-word" });
  document.body.append(mirror);
  const top = box.top + mark.offsetTop - field.scrollTop;
  const line = { left: box.left + mark.offsetLeft, top, bottom: top + mark.offsetHeight + 4 };
  mirror.remove();
  return line;
}

function show(list) {
  (field.closest("dialog") || document.body).append(list);
  const line = cursorLine();
  const below = (window.visualViewport ? visualViewport.height + visualViewport.offsetTop : innerHeight) - line.bottom;
  const isAbove = below < LEAST_ROOM && line.top > below;
  list.style.maxHeight = `${(isAbove ? line.top : below) - 8}px`;
  list.style.top = `${isAbove ? line.top - list.offsetHeight : line.bottom}px`;
  list.style.left = `${Math.max(8, Math.min(line.left, innerWidth - list.offsetWidth - 8))}px`;
  field.setAttribute("aria-controls", list.id);
  choose(options()[0]);
}

async function offer(target) {
  const link = target === document.activeElement && typed(target);
  if (!link) return close();
  const mine = (asked += 1);
  // Without an answer there is nothing to offer, and the link can still be typed.
  const reply = await fetch(`titles?${new URLSearchParams({ q: link[1] })}`).catch(() => null);
  const [list] = reply && reply.ok ? parse(await reply.text()) : [];
  if (mine !== asked) return;
  close();
  field = target;
  if (list && list.children.length && typed(field)) show(list);
}

/** Inserts the title as if it were typed, so that the browser's undo and the draft both include it. */
function take(option) {
  const link = typed(field);
  const end = field.selectionStart + (field.value.startsWith("]]", field.selectionStart) ? 2 : 0);
  close();
  if (!link) return;
  field.setSelectionRange(field.selectionStart - link[1].length, end);
  document.execCommand("insertText", false, `${option.dataset.target}]]`);
}

on("input", "[data-links]", offer);
on("focusout", "[data-links]", close);

on("mousedown", "#titles li", (option, event) => {
  event.preventDefault();
  take(option);
});

on("keydown", "[data-links]", (_, event) => {
  if (!chosen() || event.isComposing || event.ctrlKey || event.metaKey) return;
  const step = { ArrowDown: 1, ArrowUp: options().length - 1 }[event.key];
  if (step !== undefined) choose(options()[(options().indexOf(chosen()) + step) % options().length]);
  else if (event.key === "Enter" || event.key === "Tab") take(chosen());
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});
