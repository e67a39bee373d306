// Buttons that need no server.
import { byId, on } from "./dom.js";
import { toast } from "./toast.js";

// This uses execCommand, because the clipboard API is missing on plain HTTP, as on a home network.
on("click", "[data-copy]", (button) => {
  const field = byId(button.dataset.copy);
  field.focus();
  field.select();
  const isCopied = document.execCommand("copy");
  if (isCopied) button.focus();
  toast(
    isCopied ? "Copied." : "This browser would not copy it. It is selected, so you can copy it yourself.",
    !isCopied,
  );
});

on("change", "input[data-most]", (field) => {
  const isTooLarge = Array.from(field.files).some((file) => file.size > Number(field.dataset.most));
  field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
  field.reportValidity();
});

on("click", "[data-print]", () => window.print());

// Scroll a page that comes back with an error to that error.
const fault = document.querySelector("main .field-error");
if (fault) window.addEventListener("load", () => setTimeout(() => fault.scrollIntoView({ block: "center" })));
