/* exported Ring */

/** The table from above: seats and what they hold, the sleigh, and room for the dice. */
const Ring = (() => {
  const MOST_IN_SLEIGH = 24;
  const MOST_ROOMY_SEATS = 12;

  function seat(held, place, view, roomy) {
    // A small seat has room for gifts or chips, and chips are what is being played for.
    const inPlay = roomy || held.chips === null ? held : { chips: held.chips };
    const up = held.name === view.player;
    return h(
      ".seat",
      {
        style: place,
        "data-player": held.name,
        "data-called": held.name,
        "aria-current": up && "true",
        is: { up },
      },
      Fit.box(".name", null, up && Art.icon("up"), held.name),
      Fit.box(".holdings.pack", null, Gifts.holdings(inPlay, roomy))
    );
  }

  /** Tapping a gift or a seat makes the choice that is called by its name, if there is one. */
  function point(event) {
    const spots = [event.target.closest(".gift"), event.target.closest(".seat")].filter(Boolean);
    const called = (spot) =>
      Table.view.choices.find((it) => it.label.toLowerCase() === spot.dataset.called.toLowerCase());
    const choice = spots.map(called).find(Boolean);
    if (choice) Moves.choose(choice);
  }

  function chipCounts(ring) {
    return [...ring.seats.map((it) => it.chips), ring.sleigh_chips];
  }

  /** Slides a chip to each pile that grew, from a pile that shrank. */
  function slideChips(element, before, after) {
    const piles = Dom.all(".seat, .sleigh", element).map((it) => it.querySelector(".chips"));
    const giver = after.findIndex((count, index) => count < before[index]);
    if (giver < 0 || before.length !== after.length) return;
    const from = Motion.centre(piles[giver]);
    after.forEach((count, index) => {
      if (before[index] === null || count <= before[index]) return;
      Dom.all(".chip", piles[index])
        .slice(before[index] - count)
        .forEach((chip) => Motion.slideFrom(chip, from, Motion.centre(chip), 900, 1.8));
    });
  }

  function openGifts(ring) {
    return []
      .concat(...ring.seats.map((it) => it.gifts || []), ring.sleigh)
      .filter((it) => it.open);
  }

  function animate(element, places, before, ring) {
    const wasOpen = openGifts(before).map((it) => String(it.key));
    Motion.travel(element.firstChild, places, 1300, 1.6);
    Dom.all(".gift.open", element)
      .filter((it) => !wasOpen.includes(it.dataset.travels))
      .forEach(Gifts.unwrap);
    slideChips(element, chipCounts(before), chipCounts(ring));
  }

  function create(centrepiece) {
    const cloth = h(".cloth");
    const seats = h(".seats");
    const sleigh = h(".sleigh", { role: "group", "aria-label": "The sleigh" });
    const beside = h(".middle", null, sleigh);
    const middle = h(".middle.action", null, centrepiece);
    const holders = h(".holders", { onclick: point }, cloth, seats, beside);
    const element = h("section.ring", { "aria-label": "The seats" }, holders, middle);
    let last = null;

    function show(view) {
      const ring = view.board.ring;
      const before = last;
      const moved = before && JSON.stringify(before) !== JSON.stringify(ring);
      const places = moved && Motion.places(holders);
      const plan = Seating.arrange(ring.seats.length, (1.7 * innerWidth) / innerHeight);
      const roomy = ring.seats.length <= MOST_ROOMY_SEATS;
      last = ring;
      Object.assign(cloth.style, plan.table);
      [beside, middle].forEach((it) => Object.assign(it.style, plan.middle));
      // A seat is drawn again only when it changes, so that gifts in flight elsewhere fly on.
      Dom.draw(seats, ring.seats.length, () => ring.seats.map(() => h("div")));
      ring.seats.forEach((held, index) => {
        const facts = [held, held.name === view.player, plan.seats[index]];
        Dom.draw(seats.children[index], facts, () => seat(held, plan.seats[index], view, roomy));
      });
      Dom.draw(sleigh, [ring.sleigh, ring.sleigh_chips], () =>
        Gifts.sleigh({ gifts: ring.sleigh, chips: ring.sleigh_chips }, MOST_IN_SLEIGH)
      );
      return () => moved && !Motion.calm() && animate(element, places, before, ring);
    }

    return { element, show };
  }

  return { create };
})();
