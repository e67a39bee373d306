// On the dashboard, a new scene is read from its top, wherever the last one was scrolled to.
import { all, keepTrue } from "./dom.js";

const sceneNow = () => (document.querySelector(".gm-foes .scene-name a") || {}).href;
let scene = sceneNow();

keepTrue(() => {
  if (scene === sceneNow()) return;
  scene = sceneNow();
  for (const stage of all(".gm-foes")) stage.scrollTop = 0;
});
