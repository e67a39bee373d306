// The viewer's theme and dice. A plain script in the head, so that they hold from the first paint.
(function () {
  const root = document.documentElement;
  const pinned = root.hasAttribute("data-theme"); // The TV is always dark.
  const chosen = { theme: "", dice: "" };

  function apply() {
    for (const name of Object.keys(chosen)) {
      if (name === "theme" && pinned) continue;
      if (chosen[name]) root.dataset[name] = chosen[name];
      else delete root.dataset[name];
    }
    for (const radio of document.querySelectorAll("[data-preference]")) {
      radio.checked = radio.defaultChecked = radio.value === chosen[radio.name];
    }
  }

  function load() {
    try {
      for (const name of Object.keys(chosen)) chosen[name] = localStorage.getItem(name) || "";
    } catch (blocked) {
      // Without storage, a choice lasts as long as the page.
    }
    apply();
  }

  document.addEventListener("change", function ({ target }) {
    if (!target.hasAttribute("data-preference")) return;
    chosen[target.name] = target.value;
    apply();
    localStorage.setItem(target.name, target.value);
  });
  document.addEventListener("DOMContentLoaded", apply);
  document.addEventListener("table:changed", apply);
  window.addEventListener("storage", load);
  root.dataset.scripted = "";
  load();
})();
