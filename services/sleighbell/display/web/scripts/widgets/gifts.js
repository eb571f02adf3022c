/* exported Gifts */

/** Gifts and chips, wherever they are held. */
const Gifts = (() => {
  const PAPERS = 5;
  const MOST_CHIPS_DRAWN = 5;

  function gift(it, labelled) {
    const name = it.tag === null ? "gift" : `number ${it.tag}`;
    return h(
      `span.gift.paper-${it.key % PAPERS}`,
      {
        role: "img",
        "aria-label": `${name}, ${it.open ? it.label || "open" : "wrapped"}`,
        "data-travels": it.key,
        "data-called": name,
        is: { open: it.open },
      },
      Art.picture(it.open ? "gift-open" : "gift"),
      it.tag !== null && h("b.tag", null, it.tag),
      labelled && it.label && h("span.gift-label", null, it.label)
    );
  }

  function chips(count, most) {
    const stack = Dom.times(Math.min(count, most), () => Art.picture("chip", "chip"));
    return h(
      "span.chips",
      { role: "img", "aria-label": Words.count(count, "chip"), is: { none: !count } },
      count ? stack : Art.picture("no-chip", "chip"),
      h("b", null, count)
    );
  }

  /** What a seat, a player or the sleigh holds. */
  function holdings(holder, labelled) {
    const gifts = holder.gifts || [];
    const pile =
      typeof holder.chips === "number" && chips(holder.chips, gifts.length ? 1 : MOST_CHIPS_DRAWN);
    return [gifts.map((it) => gift(it, labelled)), pile];
  }

  /** A sleigh with its load. Gifts past the `most` that can be made out are only counted. */
  function sleigh(load, most) {
    const gifts = load.gifts || [];
    const drawn = holdings({ gifts: gifts.slice(0, most), chips: load.chips });
    const more = gifts.length > most && h("b.more", null, `+${gifts.length - most}`);
    return [
      Fit.box(".holdings.pack", null, drawn, more),
      h(".runners", null, Art.picture("sleigh-side")),
    ];
  }

  function unwrap(element) {
    const at = (degrees, size) => `rotate(${degrees}deg) scale(${size})`;
    const shake = [at(0, 1), at(-14, 1.5), at(14, 1.8), at(-10, 2), at(0, 2.2), at(0, 1)];
    Motion.play(element, shake, 1100);
    Effects.burst(Motion.centre(element));
  }

  return { holdings, sleigh, unwrap };
})();
