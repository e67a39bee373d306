// What tests/engines/device.py asks of a page. Each answer is falsy until it is worth acting on.
(() => {
  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });
  const find = (selector, words = "") =>
    [...document.querySelectorAll(selector)].find(
      (element) => isDrawn(element) && element.textContent.replace(/\s+/g, " ").includes(words),
    );
  const nextFrame = () => new Promise(requestAnimationFrame);

  function middleOf(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [Math.round(left + width / 2), Math.round(top + height / 2)];
  }

  const isOnTop = (element) => element.contains(document.elementFromPoint(...middleOf(element)));

  return {
    isDrawn: (selector, words) => Boolean(find(selector, words)),
    isGone: (selector) => !find(selector),
    hasFocus: (selector) => document.activeElement.matches(selector),

    async pictureSize(selector) {
      const picture = find(selector);
      if (!picture) return null;
      await picture.decode();
      return isOnTop(picture) && [picture.naturalWidth, picture.naturalHeight];
    },

    async aim(selector, words) {
      const control = document.readyState === "complete" && find(selector, words);
      if (!control || control.disabled) return null;
      if (!isOnTop(control)) control.scrollIntoView({ block: "center", behavior: "instant" });
      await document.fonts.ready;
      const before = middleOf(control);
      await nextFrame();
      await nextFrame();
      // static/js/taps.js holds a control by an animation, which takes it out of the pointer's reach.
      const isReady = String(middleOf(control)) === String(before) && !control.getAnimations().length;
      return isReady && isOnTop(control) && before;
    },
  };
})()
