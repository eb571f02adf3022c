/* exported Setup */

/** Set-up: a game, its players and house rules, and checks that the room is ready. */
const Setup = (() => {
  const TYPING_MS = 250;

  /** What the host is asking, for a table that sets up by voice. */
  function hostLine(view) {
    const said = view.lines.length ? view.lines[view.lines.length - 1].text : "";
    return said.includes(view.prompt) ? said : `${said} ${view.prompt}`;
  }

  function build(catalogue, sheet) {
    const cards = GameCards.create(choose);
    const roster = Roster.create(Draft.players, catalogue.last_players, () => changed(false));
    const host = h("p.host", { role: "status" });
    const estimate = h("p.estimate");
    const [options, prints] = [h("div"), h("div")];
    let games = catalogue.games;
    let timer = 0;
    let asked = 0;
    let drawnFor = null;
    // An edit may mend the error that stood before it, but not one that came afterwards.
    let failureAtEdit = null;

    const namedPlan = (players) => Draft.plan(players.map((it) => it.name));

    function changed(redraw) {
      failureAtEdit = sheet.failure;
      if (redraw) drawnFor = null;
      clearTimeout(timer);
      timer = setTimeout(refresh, redraw ? 0 : TYPING_MS);
    }

    function choose(game) {
      Draft.game = game;
      cards.show(games);
      changed(true);
    }

    function drawRules(card) {
      if (drawnFor === card.game) return;
      drawnFor = card.game;
      Dom.fill(options, HouseRules.editor(card, Draft.house(), changed, sheet));
      Dom.fill(
        prints,
        Printing.buttons(card, () => roster.everyone().then(namedPlan), sheet)
      );
    }

    function described(card, count) {
      const size = count ? ` for ${Words.count(count, "player")}` : "";
      Dom.fill(estimate, `${card.title}${size}: about ${Words.count(card.minutes, "minute")}`);
      if (sheet.failure === failureAtEdit) sheet.fail(null);
      drawRules(card);
    }

    function refused(error) {
      sheet.fail(error);
      drawRules(games.find((it) => it.game === Draft.game));
    }

    function listed(fresh) {
      games = fresh.games;
      cards.show(games);
    }

    /** Asks rules what it makes of the draft. Only the answers to the latest asking count. */
    function refresh() {
      const asking = (asked += 1);
      const latest = (handle) => (value) => asking === asked && handle(value);
      const ask = (players) => askAbout(players, latest);
      roster.everyone().then(latest(ask), latest(refused));
    }

    function askAbout(players, latest) {
      const show = (card) => described(card, players.length);
      Api.post("/ui/describe", namedPlan(players)).then(latest(show), latest(refused));
      Api.get(`/ui/catalogue?players=${players.length}`).then(latest(listed), sheet.fail);
      if (!players.length) return roster.warn([]);
      Api.post("/ui/names", { players })
        .then(
          (check) => check.warnings,
          (error) => [error.message]
        )
        .then(latest(roster.warn));
    }

    function follow() {
      const view = Table.view;
      const players = !view.game && Draft.followVoice(view, games);
      host.hidden = Boolean(view.game) || !(Table.voice && Table.voice.listening);
      Dom.draw(host, hostLine(view), () => hostLine(view));
      if (players) roster.replace(players);
    }

    Draft.game = Draft.game || games[0].game;
    follow();
    sheet.on("view", follow);
    sheet.on("status", follow);
    sheet.endings.push(roster.addTyped, () => {
      clearTimeout(timer);
      asked += 1;
    });
    const starter = Starter.create(sheet, () => roster.everyone().then(Draft.plan));
    Dom.fill(sheet.footer, estimate, starter);
    cards.show(games);
    refresh();

    const settings = Sheet.row(Fields.button("Voice and settings", Settings.open));
    const room = [
      Sheet.section("Who is playing?", roster.element),
      Sheet.section("Check the sound", SoundCheck.create(sheet), settings),
    ];
    return [
      host,
      cards.element,
      h(
        ".columns",
        null,
        h("div", null, room),
        Sheet.section("Phones and TV", Invitation.create())
      ),
      h("details.part", null, h("summary", null, "House rules"), options),
      Sheet.section("Print", prints),
      Sheet.row(
        Fields.button("How to play", () => Rules.open(Draft.game)),
        Fields.button("Past games", Past.open)
      ),
    ];
  }

  function open() {
    Sheet.open("Set up a game", (sheet) => {
      const playing = Table.view.game_id;
      // A game that starts by voice, or from another screen, ends the set-up here too.
      sheet.on("view", (view) => view.game && view.game_id !== playing && sheet.close());
      return sheet.later(Api.get("/ui/catalogue"), (catalogue) => build(catalogue, sheet));
    });
  }

  return { open };
})();
