/* exported h, Dom */

/** Makes an element from "tag.class.class". Strings become text nodes, never markup. */
function h(kind, attributes, ...children) {
  const parts = kind.split(".");
  const element = document.createElement(parts[0] || "div");
  if (parts.length > 1) element.className = parts.slice(1).join(" ");
  return Dom.dress(element, attributes, children);
}

const Dom = (() => {
  const PROPERTIES = ["value", "checked"];

  function add(element, children) {
    children.forEach((child) => {
      if (Array.isArray(child)) add(element, child);
      else if (child instanceof Node) element.appendChild(child);
      else if (child || child === 0) element.appendChild(document.createTextNode(child));
    });
  }

  function dress(element, attributes, children) {
    add(element, children);
    Object.keys(attributes || {}).forEach((name) => {
      const value = attributes[name];
      if (value === undefined || value === null || value === false) return;
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (name === "style") Object.assign(element.style, value);
      else if (name === "is") Object.keys(value).forEach((key) => mark(element, key, value[key]));
      else if (PROPERTIES.includes(name)) element[name] = value;
      else element.setAttribute(name, value === true ? "" : value);
    });
    return element;
  }

  function mark(element, name, on) {
    element.classList.toggle(name, Boolean(on));
  }

  function svg(tag, attributes, ...children) {
    return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  }

  function all(selector, root) {
    return Array.from((root || document).querySelectorAll(selector));
  }

  /** Replaces the children. The focus returns to the control with the same data-key. */
  function fill(element, ...children) {
    const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
    element.textContent = "";
    add(element, children);
    const heir = focused && all("[data-key]", element).find((it) => it.dataset.key === focused);
    if (heir) heir.focus();
    return element;
  }

  /** Fills an element only if the facts that it shows have changed. Tells whether they had. */
  function draw(element, facts, build) {
    const drawn = JSON.stringify([facts]);
    if (element.drawn === drawn) return false;
    element.drawn = drawn;
    fill(element, build());
    return true;
  }

  /** Makes these the children, and leaves in place those that are already right. */
  function arrange(parent, children) {
    Array.from(parent.children).forEach((it) => children.includes(it) || it.remove());
    children.forEach((child, index) => {
      if (parent.children[index] !== child)
        parent.insertBefore(child, parent.children[index] || null);
    });
  }

  function times(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  return { all, arrange, draw, dress, fill, mark, svg, times };
})();
