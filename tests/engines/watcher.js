// Runs before a page's own scripts. The list is in the tab's storage, so it outlasts the page.
(() => {
  window.scriptErrors = () => JSON.parse(sessionStorage.getItem("script-errors") || "[]");
  const note = (error) => sessionStorage.setItem("script-errors", JSON.stringify([...scriptErrors(), String(error)]));

  // A file that fails to load tells only its own element, so this listens on the way down.
  addEventListener("error", ({ message, target }) => note(message || `Not loaded: ${target.src || target.href}`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`Blocked: ${blockedURI}`));
  console.error = new Proxy(console.error, {
    apply(log, self, parts) {
      note(parts.join(" "));
      log.apply(self, parts);
    },
  });
})();
