// For each line of words, die and clock under the selector: why it cannot be seen, if it cannot.
([selector, smallest, mayScroll]) => {
  const roots = [...document.querySelectorAll(selector)], faults = [];
  if (!roots.length) return [`nothing is ${selector}`];
  const outside = (box, frame, slack) =>
    Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top - slack, box.bottom - frame.bottom - slack) > 1;
  const paintsAt = (element, x, y) => {
    const style = getComputedStyle(element), words = new Range();
    if (element.matches("img, svg *") || style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)") return true;
    return [...element.childNodes].some((node) => {
      words.selectNodeContents(node);
      return node.data?.trim() && [...words.getClientRects()].some((box) => !outside(new DOMRect(x, y), box, 0));
    });
  };
  // A drawing may be hollow at that point, and then the search ends at whatever it stands in.
  const over = (own, x, y) => {
    const stack = document.elementsFromPoint(x, y);
    const place = stack.findIndex((each) => own.contains(each) || (own.matches("svg") && each.contains(own)));
    return stack.slice(0, place < 0 ? undefined : place).find((each) => paintsAt(each, x, y));
  };
  const why = (holder, box, size) => {
    if (!box || !holder.checkVisibility({visibilityProperty: true, opacityProperty: true})) return "hidden";
    // A font's own box is taller than its letters.
    const slack = size ? box.height / 6 : 0;
    if (outside(box, new DOMRect(0, 0, innerWidth, innerHeight), slack)) return "outside the window";
    for (let up = holder; up !== document.documentElement; up = up.parentElement) {
      if (getComputedStyle(up).overflow !== "visible" && outside(box, up.getBoundingClientRect(), slack)) return "clipped";
    }
    const own = holder.closest("svg, .chip, .unfolds") || holder;
    const cover = [0.1, 0.5, 0.9].map((part) => over(own, box.left + box.width * part, box.top + box.height / 2)).find(Boolean);
    if (cover) return `covered by ${cover.outerHTML.slice(0, 60)}`;
    return size && size < smallest - 0.05 ? `only ${size.toFixed(1)} px` : "";
  };
  for (const root of roots) {
    if (mayScroll) root.scrollIntoView({block: "center"});
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
    const drawings = root.matches("svg, img, .box") ? [root] : root.querySelectorAll(".die, .segments, .box");
    for (const drawing of drawings) faults.push([why(drawing, drawing.getClientRects()[0], 0), drawing.outerHTML]);
    while (walker.nextNode()) {
      const text = walker.currentNode, holder = text.parentElement;
      if (!text.data.trim() || holder.closest(".visually-hidden, .track, .segments, .clock, .more[hidden]")) continue;
      range.selectNodeContents(text);
      const scale = holder.getScreenCTM ? holder.getScreenCTM().a : 1, size = parseFloat(getComputedStyle(holder).fontSize) * scale;
      const lines = () => [...range.getClientRects()].filter((box) => box.width > 1);
      for (let place = 0; place < Math.max(1, lines().length); place++) {
        if (mayScroll && lines()[place]) scrollBy(0, lines()[place].top - innerHeight / 3);
        faults.push([why(holder, lines()[place], size), text.data.trim()]);
      }
    }
  }
  return [...new Set(faults.filter(([fault]) => fault).map(([fault, what]) => `${fault}: ${what.slice(0, 60)}`))];
}
