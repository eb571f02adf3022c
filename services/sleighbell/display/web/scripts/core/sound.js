/* exported Sound */

/** The page's sound, which a browser allows only after a tap. */
const Sound = (() => {
  let shared = null;

  function context() {
    if (!shared) {
      shared = new (window.AudioContext || window.webkitAudioContext)();
      shared.onstatechange = () => Table.emit("status");
      Table.emit("status");
    }
    return shared;
  }

  function locked() {
    return Boolean(shared) && shared.state !== "running";
  }

  function onGesture(handle) {
    ["click", "keydown"].forEach((kind) => document.addEventListener(kind, handle));
  }

  onGesture(() => locked() && shared.resume());

  return { context, locked, onGesture };
})();
