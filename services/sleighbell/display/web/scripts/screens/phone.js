/* exported Phone */

/** A phone claims a seat and gets that player's choices, or is the host's remote and gets all. */
const Phone = (() => {
  const REMOTE = "remote";
  const BUZZ = [200, 100, 200];

  // A phone keeps its seat for next time, and two tabs can still be two players.
  const claim = () => Memory.tab.get("seat") || Memory.device.get("seat") || "";
  const seatOf = (player) => `seat:${player.name}`;
  const mine = (view) => view.players.find((player) => seatOf(player) === claim());

  function take(seat) {
    [Memory.tab, Memory.device].forEach((shelf) => shelf.set("seat", seat));
    Table.emit("status");
  }

  function seats(view) {
    const seat = (player) =>
      Fields.button(player.name, () => take(seatOf(player)), { "data-key": seatOf(player) });
    return [
      h("h2", null, "Who are you?"),
      !view.players.length &&
        h("p", null, "The seats will appear here once the players are named."),
      h(".grid", null, view.players.filter((player) => !player.computer).map(seat)),
      Fields.button("Be the host’s remote", () => take(REMOTE), { is: { primary: true } }),
    ];
  }

  function badge(player) {
    return [
      Fit.box(".name", null, player ? player.name : "The host’s remote"),
      player &&
        Fit.box(
          ".holdings.pack",
          null,
          Gifts.holdings(player),
          player.score !== undefined && h("b", null, player.score)
        ),
      Fields.button("Change", () => take(""), { "aria-label": "Change seat" }),
    ];
  }

  /** It follows the stream, not the drawing, because a phone in a pocket draws nothing. */
  function buzzOnMyTurn() {
    let wasUp = false;
    Table.on("view", (view) => {
      const up = Boolean(mine(view)) && view.player === mine(view).name;
      if (up && !wasUp && navigator.vibrate) navigator.vibrate(BUZZ);
      wasUp = up;
    });
  }

  function create() {
    const [heading, stage, caption, choices] = [
      Heading.create(),
      Stage.create(false),
      Caption.create(),
      Choices.create(),
    ];
    const [claiming, me] = [h("section.claim"), h(".me")];
    const speak = PhoneTalk.create();
    const talk = h(".talk", null, caption.element);
    const typing = Typing.create(() => null, Moves.refuse);
    const playing = h(
      ".playing",
      null,
      me,
      choices.element,
      speak.element,
      talk,
      stage.element,
      typing
    );
    const element = h("main.screen", null, heading.element, claiming, playing);

    function show(view, lines) {
      const player = mine(view);
      const seated = Boolean(player) || claim() === REMOTE;
      const up = player && view.player === player.name;
      const forAnyone = view.confirming || view.paused || !view.player;
      claiming.hidden = seated;
      playing.hidden = !seated;
      Dom.mark(me, "up", up);
      Dom.draw(claiming, view.players.map(seatOf), () => seats(view));
      Dom.draw(me, player, () => badge(player));
      caption.show(lines);
      speak.show(view);
      return [
        ...stage.show(view),
        heading.show(view),
        choices.show(view, player && !up && !forAnyone && view.player),
      ];
    }

    buzzOnMyTurn();
    return { element, show };
  }

  return { create };
})();
