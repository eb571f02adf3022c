/* exported Roster */

/** The players of a game that is being set up, in the order of their seats. */
const Roster = (() => {
  const STRENGTHS = [
    { value: "", label: "A person" },
    { value: "easy", label: "The computer: easy" },
    { value: "medium", label: "The computer: medium" },
    { value: "hard", label: "The computer: hard" },
  ];
  const ELVES = ["Jingle", "Pudding", "Tinsel", "Nutmeg", "Snowdrop", "Cracker"];

  /** The server reads a list, so that it is read alike wherever it is typed, pasted or said. */
  function namesIn(text) {
    return text.trim() ? Api.post("/ui/name-list", { text }) : Promise.resolve([]);
  }

  function details(player, changed, whenRead) {
    const field = (key, label, kind, more, convert) =>
      Fields.field(Object.assign({ key, label, kind, value: player[key] }, more), (value) => {
        player[key] = convert ? convert(value) : value;
        changed();
      });
    const nicknames = (player.nicknames || []).join(", ");
    const nickname = (names) => {
      player.nicknames = names;
      changed();
    };
    return h(
      ".fields",
      null,
      field("spoken", "Sounds like", "text", { help: "Where the spelling misleads: shiv-awn." }),
      Fields.field(
        { key: "nicknames", label: "Nicknames", kind: "text", value: nicknames },
        (text) => whenRead(text, nickname)
      ),
      field("computer", "Played by", "pick", { picks: STRENGTHS }, (value) => value || null),
      field("real_dice", "Rolls real dice", "switch")
    );
  }

  /** `players` is changed in place, and `changed` is called after each change. */
  function create(players, lastTime, changed) {
    const warnings = h("ul.troubles", { "aria-live": "polite" });
    const lastNames = lastTime.map((it) => it.name);
    const again = Fields.button(`Same as last time: ${Words.list(lastNames, 4)}`, () =>
      replace(lastTime)
    );
    const list = h("ol.roster");
    const box = h("textarea", {
      id: "names",
      rows: 2,
      placeholder: "Ann, Bob, Grandpa Joe",
      onkeydown: enter,
      oninput: () => changed(),
    });
    let unfolded = null;
    // Lists are taken in the order in which they were entered, whichever is answered first.
    let reading = Promise.resolve();

    const seated = (names) => names.map((name) => ({ name }));

    function whenRead(text, take, refused) {
      const failed = (error) => {
        warn([error.message]);
        if (refused) refused();
      };
      reading = reading.then(() => namesIn(text)).then(take, failed);
      return reading;
    }

    /** A promise of the players, with those who are typed but not yet added. */
    function everyone() {
      const text = box.value;
      return reading.then(() => {
        const added = players.slice();
        return namesIn(text).then((names) => [...added, ...seated(names)]);
      });
    }

    function splice(...change) {
      players.splice(...change);
      draw();
      changed();
    }

    function replace(others) {
      splice(0, players.length, ...others);
    }

    function warn(texts) {
      const warning = (text) => h("li", null, Art.icon("warning"), text);
      Dom.draw(warnings, texts, () => texts.map(warning));
    }

    function addTyped() {
      const text = box.value;
      box.value = "";
      return whenRead(
        text,
        (names) => splice(players.length, 0, ...seated(names)),
        () => (box.value = `${text}\n${box.value}`.trim())
      );
    }

    function enter(event) {
      if (event.keyCode !== 13 || event.shiftKey) return;
      event.preventDefault();
      addTyped();
    }

    function addElf() {
      reading = addTyped().then(() => {
        const name = ELVES.find((elf) => players.every((it) => it.name !== elf));
        splice(players.length, 0, {
          name: name || `Elf ${players.length + 1}`,
          computer: "medium",
        });
      });
    }

    function seat(player, index) {
      const tool = (icon, label, onclick, more) =>
        Fields.button(
          Art.icon(icon),
          onclick,
          Object.assign({ "aria-label": label, title: label, "data-key": label }, more)
        );
      const swap = (at) => () => splice(at, 2, players[at + 1], players[at]);
      const unfold = () => {
        unfolded = unfolded === player ? null : player;
        draw();
      };
      return h(
        "li",
        null,
        h(
          ".player",
          null,
          h("span.number", null, index + 1),
          h("b", null, player.name, player.computer && h("small", null, " computer")),
          tool("earlier", `Seat ${player.name} earlier`, swap(index - 1), {
            disabled: index === 0,
          }),
          tool("later", `Seat ${player.name} later`, swap(index), {
            disabled: index === players.length - 1,
          }),
          tool("menu", `More about ${player.name}`, unfold, {
            "aria-expanded": String(unfolded === player),
          }),
          tool("close", `Remove ${player.name}`, () => splice(index, 1))
        ),
        unfolded === player && details(player, changed, whenRead)
      );
    }

    function draw() {
      Dom.fill(list, players.map(seat));
      again.hidden = !lastTime.length || players.length > 0;
    }

    draw();
    const element = h(
      "div",
      null,
      h(
        "label.label",
        { for: "names" },
        "Players’ names. Type, paste or say them, going round to the left."
      ),
      h(".typing", null, box, Fields.button("Add", addTyped)),
      list,
      warnings,
      Sheet.row(again, Fields.button("Add a computer player", addElf))
    );
    return { element, addTyped, everyone, replace, warn };
  }

  return { create };
})();
