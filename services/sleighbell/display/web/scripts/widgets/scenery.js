/* exported Scenery */

/** The night behind every screen. Nothing in it moves, so an idle screen costs nothing. */
const Scenery = (() => {
  function create() {
    return h(
      ".night",
      null,
      Art.picture("sky", "sky"),
      Art.picture("hills", "hills"),
      Art.picture("lights", "lights")
    );
  }

  return { create };
})();
