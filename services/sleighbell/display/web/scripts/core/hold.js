/* exported Hold */

/** A button that acts for as long as a finger, a mouse or a key holds it down. */
const Hold = (() => {
  const DOWN = ["mousedown", "touchstart", "keydown"];
  const UP = ["mouseup", "mouseleave", "touchend", "touchcancel", "keyup", "blur"];

  /** `press` is told true, and later false. */
  function attributes(press) {
    let held = false;
    const hold = (down) => (event) => {
      if (event.type.startsWith("key") && ![13, 32].includes(event.keyCode)) return;
      if (event.type === "touchstart") event.preventDefault();
      if (held === down) return;
      held = down;
      Dom.mark(event.currentTarget, "held", down);
      press(down);
    };
    const handlers = {};
    DOWN.forEach((kind) => (handlers[`on${kind}`] = hold(true)));
    UP.forEach((kind) => (handlers[`on${kind}`] = hold(false)));
    return handlers;
  }

  return { attributes };
})();
