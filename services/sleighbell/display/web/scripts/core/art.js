/* exported Art */

/** Our own drawings, and the pictures that games bring. A name with neither gets the bell. */
const Art = (() => {
  const XLINK = "http://www.w3.org/1999/xlink";
  let brought = {};

  function linked(element, address) {
    element.setAttributeNS(XLINK, "href", address);
    return element;
  }

  /** As an image, a game's picture can neither run a script nor restyle the page. */
  function adopt(name) {
    const address = `data:image/svg+xml,${encodeURIComponent(brought[name])}`;
    const image = linked(Dom.svg("image", { width: 100, height: 100 }), address);
    const symbol = Dom.svg("symbol", { id: `art-${name}`, viewBox: "0 0 100 100" }, image);
    return document.querySelector(".sprites svg").appendChild(symbol);
  }

  function has(name) {
    if (!name) return false;
    const isBrought = Object.prototype.hasOwnProperty.call(brought, name);
    return Boolean(document.getElementById(`art-${name}`) || (isBrought && adopt(name)));
  }

  function point(use) {
    const name = use.getAttribute("data-picture");
    return linked(use, `#art-${has(name) ? name : "bell"}`);
  }

  function picture(name, kind) {
    const use = point(Dom.svg("use", { "data-picture": name }));
    return Dom.svg("svg", { class: kind || "picture", "aria-hidden": "true" }, use);
  }

  function icon(name) {
    return picture(`icon-${name}`, "icon");
  }

  /** Pictures can arrive after the view that shows them. */
  function take(pictures) {
    brought = pictures;
    Dom.all("use[data-picture]").forEach(point);
  }

  return { has, icon, picture, take };
})();
