// Gives a list of whatever is clipped, overlapping or scrolling. `margin` is the share of each
// edge that the screen may crop.
(margin) => {
  const faults = [];
  const SLACK = 1.5;
  const BOXES = ".fit, .button, .seat, .standing, .heading, .stage > *, .talk, .asking, .notice";
  const shown = (element) =>
    element.getClientRects().length && getComputedStyle(element).visibility === "visible";
  const all = (selector) => [...document.querySelectorAll(`.frame :is(${selector})`)].filter(shown);
  const name = (element) =>
    `${element.getAttribute("class")} "${element.textContent.slice(0, 30)}"`;
  const within = (inner, outer) =>
    inner.left >= outer.left - SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const safe = {
    left: innerWidth * margin,
    top: innerHeight * margin,
    right: innerWidth * (1 - margin),
    bottom: innerHeight * (1 - margin),
  };

  // A line's box is taller than its letters, so text is judged by the middle of its line.
  const lines = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].map(({ left, right, top, bottom, height }) => ({
      left,
      right,
      top: top + height * 0.2,
      bottom: bottom - height * 0.2,
    }));
  };
  const marks = all("*").flatMap((element) =>
    [...element.childNodes]
      .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
      .flatMap(lines)
      .map((box) => ({ element, box }))
  );
  for (const element of all(".die, .gift, .chips, .icon, img")) {
    marks.push({ element, box: element.getBoundingClientRect() });
  }
  const boxes = all(BOXES).map((element) => ({ element, box: element.getBoundingClientRect() }));

  for (const { element, box } of [...marks, ...boxes]) {
    if (!within(box, safe)) faults.push(`off the screen: ${name(element)}`);
    for (const outer of boxes) {
      if (outer.element.contains(element) && !within(box, outer.box)) {
        faults.push(`${name(element)} spills out of ${name(outer.element)}`);
      }
    }
  }
  for (const group of [marks, boxes]) {
    group.forEach((a, index) => {
      for (const b of group.slice(index + 1)) {
        const related = a.element.contains(b.element) || b.element.contains(a.element);
        if (!related && overlap(a.box, b.box)) {
          faults.push(`${name(a.element)} overlaps ${name(b.element)}`);
        }
      }
    });
  }
  for (const element of [document.documentElement, ...all("*")]) {
    const clips =
      element === document.documentElement || getComputedStyle(element).overflow !== "visible";
    const more =
      element.scrollWidth > element.clientWidth + 1 ||
      element.scrollHeight > element.clientHeight + 1;
    if (clips && more && element instanceof HTMLElement) faults.push(`scrolls: ${name(element)}`);
  }
  if (marks.length < 5) faults.push("the screen is empty");
  return faults;
};
