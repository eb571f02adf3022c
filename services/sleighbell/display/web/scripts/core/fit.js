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

  function measure(element) {
    const content = element.firstChild;
    const width = element.clientWidth;
    const height = element.clientHeight;
    const key = [element.className, width, height, content.childElementCount, content.textContent];
    return { content, width, height, key: key.join("|"), scale: 1 };
  }

  /** All boxes are read together and then written together, so each round costs one layout. */
  function all() {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    const jobs = Dom.all(".fit")
      .map(measure)
      .filter((job) => job.width && job.content.fitted !== job.key);
    jobs.forEach((job) => {
      job.scale = remembered.get(job.key) || 1;
      scale(job);
    });
    let spilling = jobs.filter((job) => !remembered.has(job.key)).filter(spills);
    while (spilling.length) {
      spilling.forEach((job) => {
        job.scale *= STEP;
        scale(job);
      });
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
