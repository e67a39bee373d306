// The X-card: while the table is paused, nothing else on the page can be reached. Nothing typed is lost.
import { setDialogAside } from "./dialog.js";
import { all, focus, keepTrue } from "./dom.js";

let resume = null;

function shutOutAllBut(pause) {
  for (let kept = pause; kept !== document.body; kept = kept.parentElement) {
    for (const other of Array.from(kept.parentElement.children)) {
      if (other !== kept && !other.matches("#dialog, #toast, #announcer, #resume")) other.setAttribute("inert", "");
    }
  }
}

keepTrue(() => {
  const pause = document.querySelector("#pause .pause");
  if (pause && !resume) {
    const bringDialogBack = setDialogAside();
    const focused = document.activeElement;
    resume = () => {
      for (const element of all("[inert]")) element.removeAttribute("inert");
      focused.focus({ preventScroll: true });
      bringDialogBack();
    };
    // Focus the pause and not its button: the GM may be typing, and a space would press the button.
    focus(pause);
  }
  if (pause) {
    shutOutAllBut(pause);
  } else if (resume) {
    const goOn = resume;
    resume = null;
    goOn();
  }
});
