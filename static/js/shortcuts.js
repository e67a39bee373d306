// Single keys that press the controls marked data-shortcut. "?" lists them, with a switch to turn them off.
import { dialog, openDialog } from "./dialog.js";
import { all, isText, make, on } from "./dom.js";

const areOn = () => localStorage.getItem("shortcuts") !== "off";

/** Where several controls share a key, as the Undo buttons do, the first has it. */
function shortcuts() {
  const found = new Map();
  for (const control of all("[data-shortcut]")) {
    if (!found.has(control.dataset.shortcut) && !control.closest("[inert]"))
      found.set(control.dataset.shortcut, control);
  }
  return found;
}

function showList() {
  const list = make("dl", { className: "shortcuts" });
  for (const [key, control] of shortcuts()) {
    const label = control.dataset.shortcutLabel || control.textContent.trim();
    list.append(make("dt", {}, make("kbd", {}, key)), make("dd", {}, label));
  }
  const toggle = make("input", { type: "checkbox", checked: areOn() });
  toggle.setAttribute("role", "switch");
  toggle.onchange = () => localStorage.setItem("shortcuts", toggle.checked ? "on" : "off");
  const close = make("button", { type: "button", className: "btn" }, "Close");
  close.dataset.close = "";
  openDialog(
    make(
      "div",
      { id: "dialog-body" },
      make("h2", { id: "dialog-title" }, "Keyboard shortcuts"),
      list,
      make("label", { className: "switch" }, make("span", {}, "Use these keys"), toggle),
      make("div", { className: "form-buttons" }, close),
    ),
  );
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || dialog.open) return;
  if (isText(target) || target.matches("select")) return;
  const controls = shortcuts();
  // With the keys off, "?" still works on a page with no button for the list. Nothing else could turn them back on.
  if (key === "?" && controls.size && (areOn() || !document.querySelector("[data-shortcuts]"))) showList();
  else if (controls.has(key) && areOn()) {
    const control = controls.get(key);
    control.focus();
    control.click();
  } else return;
  event.preventDefault();
});

on("click", "[data-shortcuts]", showList);
