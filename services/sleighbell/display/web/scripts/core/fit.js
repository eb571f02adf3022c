/* exported Fit */

/** Boxes whose size comes from the layout, and whose content shrinks until all of it shows. */
const Fit = (() => {
  const STEP = 0.9;
  const BREAK_WORDS_BELOW = 0.56;
  const SMALLEST = 0.08;
  const MOST_REMEMBERED = 600;
  const remembered = new Map();

  function box(kind, attributes, ...children) {
    return h(`${kind}.fit`, attributes, h("span.fitted", null, children));
  }

  function scale(job) {
    job.content.style.fontSize = `${job.scale}em`;
    Dom.mark(job.content, "broken", job.scale < BREAK_WORDS_BELOW);
  }

  function spills(job) {
    const content = job.content;
    const tooBig = content.offsetWidth > job.width || content.offsetHeight > job.height;
    return tooBig && job.scale > SMALLEST;
  }

  /** Content with twice the box's area skips the sizes that cannot possibly fit. */
  function shrinkage(job) {
    const area = job.content.offsetWidth * job.content.offsetHeight;
    return Math.min(STEP, Math.max(0.7, Math.sqrt((job.width * job.height) / area)));
  }

  function measure(element) {
    const content = element.firstChild;
    const width = element.clientWidth;
    const height = element.clientHeight;
    // Every digit is as wide as any other, so what fits one number fits the next.
    const text = content.textContent.replace(/\d/g, "0");
    const key = [
      element.parentNode.className,
      element.className,
      width,
      height,
      content.childElementCount,
      text,
    ];
    return { element, content, width, height, key: key.join("|") };
  }

  /** The scale at which a single line is just within the box: no use trying a larger one. */
  function oneLine(job) {
    const size = parseFloat(getComputedStyle(job.element).fontSize);
    return Math.max(SMALLEST, Math.min(1, job.height / (1.02 * size)));
  }

  /** All boxes are read together and then written together, so each round costs one layout. */
  function all() {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    const jobs = Dom.all(".fit")
      .map(measure)
      .filter((job) => job.width && job.content.fitted !== job.key);
    jobs.forEach((job) => (job.scale = remembered.get(job.key) || oneLine(job)));
    jobs.forEach(scale);
    let spilling = jobs.filter((job) => !remembered.has(job.key)).filter(spills);
    while (spilling.length) {
      spilling.forEach((job) => (job.scale *= shrinkage(job)));
      spilling.forEach(scale);
      spilling = spilling.filter(spills);
    }
    jobs.forEach((job) => {
      job.content.fitted = job.key;
      remembered.set(job.key, job.scale);
    });
  }

  /** For when the fonts or the window have changed. */
  function forget() {
    remembered.clear();
    Dom.all(".fitted").forEach((content) => (content.fitted = ""));
  }

  return { all, box, forget };
})();
