/* exported Setup */

/** Set-up, in four steps. It shows the table's lobby, and keeps nothing of its own but the step. */
const Setup = (() => {
  const STEPS = ["Game", "Players", "Rules", "Room"];
  const [GAME, PLAYERS] = [0, 1];

  /** What the host is asking, for a table that sets up by voice. */
  function summary(view) {
    const [card, count] = [Lobby.card(view.lobby), view.players.length];
    if (Table.voice && Table.voice.listening) return view.prompt;
    if (!card) return "Choose a game.";
    const size = count ? ` for ${Words.count(count, "player")}` : "";
    const titles = [card.title, ...Lobby.following(view.lobby)].join(", ");
    return `${titles}${size}: about ${Words.count(view.lobby.minutes, "minute")}`;
  }

  function gameStep(goOnAfter) {
    const choose = (game) => goOnAfter(Lobby.edit("choose-game", { game }));
    const cards = GameCards.create(choose);
    const use = (name) => goOnAfter(Lobby.edit("use-rules", { name }));
    const own = Sheet.row();
    const links = Sheet.row(
      Fields.button("Plan an evening", LineUp.open),
      Fields.button("How to play", () => Rules.open()),
      Fields.button("Past games", Past.open),
      Fields.button("Hall of fame", Evenings.open)
    );

    function show(lobby) {
      cards.show(lobby);
      own.hidden = !lobby.own_games.length;
      Dom.draw(own, lobby.own_games, () => [
        h("b", null, "Our own:"),
        lobby.own_games.map((name) => Fields.button(name, () => use(name))),
      ]);
    }

    return { element: h("div", null, cards.element, h(".game-links", null, links, own)), show };
  }

  function roomStep(sheet) {
    const prints = h("div");
    const settings = Fields.button("Voice and settings", Settings.open);
    const element = h(
      ".columns",
      null,
      h("div", null, Sheet.section("Check the sound", SoundCheck.create(sheet, settings)), prints),
      Sheet.section("Phones and TV", Invitation.create())
    );
    const show = (lobby) =>
      Dom.draw(
        prints,
        lobby.game,
        () => lobby.game && Sheet.section("Print", Printing.buttons(Lobby.card(lobby), sheet))
      );
    return { element, show };
  }

  function build(sheet) {
    const roster = Roster.create();
    const steps = [gameStep(goOnAfter), roster, HouseRules.create(), roomStep(sheet)];
    const tabs = STEPS.map((name, at) => Fields.button(`${at + 1} ${name}`, () => goTo(at)));
    const estimate = h("p.estimate", { role: "status" });
    const next = Fields.button("Next", () => goTo(step + 1));
    let step = null;
    let stepsTaken = 0;

    /** Unless the player has gone to a step of their own choosing while the table answered. */
    function goOnAfter(edit) {
      const before = stepsTaken;
      return edit.then(() => stepsTaken === before && goTo(PLAYERS), sheet.fail);
    }

    function goTo(wanted) {
      stepsTaken += 1;
      step = wanted;
      Memory.tab.set("step", step);
      steps.forEach((it, at) => (it.element.hidden = at !== step));
      tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", String(at === step)));
      next.disabled = step === steps.length - 1;
      sheet.fail(null);
      Presses.renew(steps[step].element);
      Fit.all();
    }

    function show() {
      const view = Table.view;
      // A game that starts by voice, or from another screen, ends the set-up here too.
      if (!view.lobby) {
        Memory.tab.set("step", GAME);
        return sheet.close();
      }
      steps.forEach((it) => it.show(view.lobby));
      Dom.draw(estimate, summary(view), () => summary(view));
    }

    /** A field that was refused would not be in the game, so it is shown before any start. */
    function showRefused() {
      const refused = (it) => it.element.querySelector("[aria-invalid=true]");
      const at = steps.findIndex(refused);
      if (at < 0) return false;
      const [field, folded] = [refused(steps[at]), refused(steps[at]).closest("details")];
      goTo(at);
      if (folded) folded.open = true;
      field.focus();
      return true;
    }

    function start() {
      const lobby = Table.view.lobby;
      if (!lobby || showRefused()) return;
      const card = Lobby.card(lobby);
      if (!card) {
        goTo(GAME);
        return sheet.fail(new Error("Choose a game first."));
      }
      const missing = card.least_players - lobby.players.length;
      if (missing <= 0) return Moves.act("start").catch(sheet.fail);
      goTo(PLAYERS);
      sheet.fail(new Error(`${card.title} needs ${Words.count(missing, "more player")}.`));
    }

    function finish() {
      roster.addTyped();
      // A field hears of its refusal a moment after the lobby does.
      Lobby.settled().then(() => setTimeout(start));
    }

    sheet.isHome = true;
    sheet.on("view", show);
    sheet.on("view", () => sheet.fail(null));
    sheet.on("status", show);
    Dom.fill(sheet.tabs, tabs);
    Dom.fill(
      sheet.footer,
      estimate,
      Sheet.row(next, Fields.button("Start the game", finish, { is: { primary: true } }))
    );
    goTo(Number(Memory.tab.get("step")) || GAME);
    show();
    return steps.map((it) => it.element);
  }

  function clearTheTable() {
    return Moves.act("new-game")
      .then((view) => (view.confirming ? Moves.act("yes") : view))
      .then(open);
  }

  function open() {
    const { lobby, over, title } = Table.view;
    if (lobby) return Sheet.showing() === "Set up" || Sheet.open("Set up", build);
    const question = `${title} is ${over ? "still on the table" : "still being played"}. It will be kept under past games.`;
    Sheet.ask("Set up another game?", question, "Yes, set one up", clearTheTable);
  }

  return { open };
})();
