/* exported Setup */

/** Set-up: a game, its players and house rules, and checks that the room is ready. */
const Setup = (() => {
  const TITLE = "Set up a game";
  const TYPING_MS = 250;
  // The draft outlives the sheet, so that a look at the rules or the settings loses nothing.
  const draft = { game: null, players: [], houses: {}, spoken: { title: "", names: [] } };

  function house() {
    draft.houses[draft.game] = draft.houses[draft.game] || { options: {}, rules: "", file: "" };
    return draft.houses[draft.game];
  }

  function gameCard(card, choose) {
    const chosen = card.game === draft.game;
    return h(
      "button.game-card",
      {
        "aria-pressed": String(chosen),
        "data-key": `game:${card.game}`,
        "data-game": card.game,
        onclick: () => choose(card.game),
      },
      Art.picture(card.picture),
      h(
        "span.about",
        null,
        h("b", null, card.title, chosen && Art.icon("tick")),
        h("span", null, card.summary),
        h(
          "small",
          null,
          `About ${Words.count(card.minutes, "minute")} · ${card.least_players} to ${card.most_players} players`
        )
      )
    );
  }

  /** Takes in what has been set up by voice since we last looked. */
  function followVoice(view, games, roster) {
    const names = view.players.map((it) => it.name);
    const before = draft.spoken;
    const named = view.title !== before.title && games.find((it) => it.title === view.title);
    draft.spoken = { title: view.title, names };
    if (named) draft.game = named.game;
    if (!named && names.join() === before.names.join()) return;
    const kept = draft.players.filter(
      (it) => names.includes(it.name) || !before.names.includes(it.name)
    );
    const added = view.players
      .filter(
        (it) => !before.names.includes(it.name) && kept.every((other) => other.name !== it.name)
      )
      .map((it) => ({ name: it.name, computer: it.computer ? "medium" : null }));
    roster.replace([...kept, ...added]);
  }

  function startButtons(sheet, plan) {
    const start = (event) => {
      const button = event.currentTarget;
      button.disabled = true;
      Api.post("/api/games", plan())
        .then(Table.accept)
        .then(sheet.close, sheet.fail)
        .then(() => (button.disabled = false));
    };
    const primary = (label, onclick) =>
      Fields.button(label, onclick, { "data-key": "start", is: { primary: true } });
    const place = h(".row");
    const offer = () => Dom.fill(place, primary("Start the game", check));
    const check = (event) => {
      if (!Table.view.game || Table.view.over) return start(event);
      const question = h(
        "b",
        null,
        `${Table.view.title} is still being played. It will be kept in past games.`
      );
      // "No" takes the place of the button just pressed, so a double tap replaces nothing.
      Dom.fill(
        place,
        question,
        Fields.button("Yes, replace it", start),
        primary("No, keep playing", sheet.close)
      );
    };
    return offer();
  }

  function build(catalogue, sheet) {
    const [cards, warnings, options, prints, again] = [
      h(".game-cards"),
      h("ul.troubles"),
      h("div"),
      h("div"),
      h("span"),
    ];
    const estimate = h("p.estimate");
    const host = h("p.host", { role: "status" });
    let games = catalogue.games;
    let timer = 0;
    let asked = 0;
    let drawnFor = null;

    const roster = Roster.create(draft.players, () => changed(false));
    const plan = (players) => ({
      game: draft.game,
      players,
      options: house().options,
      rules: house().rules,
    });
    const named = () => plan(roster.everyone().map((it) => it.name));

    function changed(redraw) {
      if (redraw) drawnFor = null;
      clearTimeout(timer);
      timer = setTimeout(refresh, redraw ? 0 : TYPING_MS);
    }

    function choose(game) {
      draft.game = game;
      drawCards();
      changed(true);
    }

    function drawCards() {
      Dom.draw(cards, [games, draft.game], () => games.map((card) => gameCard(card, choose)));
    }

    function drawRules(card) {
      if (drawnFor === card.game) return;
      drawnFor = card.game;
      Dom.fill(options, HouseRules.editor(card, house(), changed, sheet));
      Dom.fill(prints, Printing.buttons(card, named, sheet));
    }

    /** Asks rules what it makes of the draft. Only the answers to the latest asking count. */
    function refresh() {
      const asking = (asked += 1);
      const latest = (handle) => (value) => asking === asked && handle(value);
      const players = roster.everyone();
      const warn = (texts) =>
        Dom.draw(warnings, texts, () =>
          texts.map((text) => h("li", null, Art.icon("warning"), text))
        );
      const described = (card) => {
        sheet.fail(null);
        drawRules(card);
        Dom.fill(
          estimate,
          `${card.title} · ${Words.count(players.length, "player")} · about ${Words.count(card.minutes, "minute")}`
        );
      };
      const refused = (error) => {
        sheet.fail(error);
        drawRules(games.find((it) => it.game === draft.game));
      };
      const listed = (fresh) => {
        games = fresh.games;
        drawCards();
      };
      again.hidden = !catalogue.last_players.length || players.length > 0;
      Api.post("/ui/describe", named()).then(latest(described), latest(refused));
      Api.get(`/ui/catalogue?players=${players.length}`).then(latest(listed), sheet.fail);
      (players.length
        ? Api.post("/ui/names", { players })
        : Promise.resolve({ warnings: [] })
      ).then(
        latest((check) => warn(check.warnings)),
        latest((error) => warn([error.message]))
      );
    }

    function follow(view) {
      const said = view.lines[view.lines.length - 1];
      const listening = Table.voice && Table.voice.listening;
      host.hidden = Boolean(view.game) || !listening;
      Dom.fill(
        host,
        said &&
          !view.prompt.includes(said.text) &&
          !said.text.includes(view.prompt) &&
          `${said.text} `,
        view.prompt
      );
      if (!view.game) followVoice(view, games, roster);
    }

    const last = catalogue.last_players;
    draft.game = draft.game || games[0].game;
    follow(Table.view);
    sheet.on("view", follow);
    sheet.on("status", () => follow(Table.view));
    sheet.endings.push(() => clearTimeout(timer));
    Dom.fill(
      again,
      Fields.button(
        `Same as last time: ${Words.list(
          last.map((it) => it.name),
          4
        )}`,
        () => roster.replace(last)
      )
    );
    Dom.fill(
      sheet.footer,
      estimate,
      startButtons(sheet, () => plan(roster.everyone()))
    );
    drawCards();
    refresh();
    return [
      host,
      cards,
      h(
        ".columns",
        null,
        h(
          "div",
          null,
          Sheet.section(
            "Who is playing?",
            roster.element,
            warnings,
            Sheet.row(again, Fields.button("Add a computer player", roster.addElf))
          ),
          Sheet.section(
            "Check the sound",
            SoundCheck.create(sheet),
            Sheet.row(Fields.button("Voice and settings", Settings.open))
          )
        ),
        Sheet.section("Phones and TV", Invitation.create())
      ),
      h("details.part", null, h("summary", null, "House rules"), options),
      Sheet.section("Print", prints),
      Sheet.row(
        Fields.button("How to play", () => Rules.open(draft.game)),
        Fields.button("Past games", Past.open)
      ),
    ];
  }

  function open() {
    Sheet.open(TITLE, (sheet) => {
      const waiting = Table.view.game_id;
      // A game that starts by voice, or from another screen, ends the set-up here too.
      sheet.on("view", (view) => view.game && view.game_id !== waiting && sheet.close());
      return sheet.later(Api.get("/ui/catalogue"), (catalogue) => build(catalogue, sheet));
    });
  }

  return { open };
})();
