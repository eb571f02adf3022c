/* exported Art */

const Art = (() => {
  function has(name) {
    return Boolean(name && document.getElementById(`art-${name}`));
  }

  /** One of our drawings. A name that we have no drawing for gets the bell. */
  function picture(name, kind) {
    const use = Dom.svg("use");
    use.setAttributeNS("http://www.w3.org/1999/xlink", "href", `#art-${has(name) ? name : "bell"}`);
    return Dom.svg("svg", { class: kind || "picture", "aria-hidden": "true" }, use);
  }

  function icon(name) {
    return picture(`icon-${name}`, "icon");
  }

  return { has, icon, picture };
})();
