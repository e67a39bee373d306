// On the dashboard, a new scene is read from its top, wherever the last one was scrolled to.
import { keepTrue } from "./dom.js";

let sceneKey;

keepTrue(() => {
  const script = document.querySelector(".script");
  if (!script || script.dataset.scene === sceneKey) return;
  sceneKey = script.dataset.scene;
  script.scrollTop = 0;
});
