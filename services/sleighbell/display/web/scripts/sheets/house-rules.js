/* exported HouseRules */

/** A game's options and the faces of its die, for a game that is being set up. */
const HouseRules = (() => {
  function faceEditor(card, house, changed) {
    const set = (index, change, redraw) => {
      const faces =
        house.options.faces ||
        card.faces.map(({ effect, name, announcement }) => ({ effect, name, announcement }));
      // A new effect brings its own name and announcement.
      faces[index] = change.effect ? change : Object.assign(faces[index], change);
      house.options.faces = faces;
      changed(redraw);
    };
    const face = (it, index) => {
      const field = (key, label, kind) =>
        Fields.field(
          { key: `${key}-${it.number}`, label, kind, picks: card.effects, value: it[key] },
          (value) => set(index, { [key]: value }, key === "effect")
        );
      const fields = [
        field("effect", `Face ${it.number}`, "pick"),
        field("name", "Its name", "text"),
        field("announcement", "The host says", "text"),
      ];
      return h("li.face-editor", null, Art.picture(it.symbol), h(".fields", null, fields));
    };
    return h("ol", null, card.faces.map(face));
  }

  /** `house` holds `options` and `rules`, and is changed in place. `changed(true)` asks for a redraw. */
  function editor(card, house, changed, sheet) {
    const option = (field) =>
      Fields.field(field, (value) => {
        if (value === "") delete house.options[field.key];
        else house.options[field.key] = value;
        changed(false);
      });
    const restart = (rules, file) => {
      Object.assign(house, { options: {}, rules, file });
      changed(true);
    };
    const load = (file) =>
      Api.upload("/ui/text", file).then(({ text }) => restart(text, file.name), sheet.fail);
    return [
      h(".fields", null, card.options.map(option)),
      card.faces.length > 0 && faceEditor(card, house, changed),
      Sheet.row(
        Fields.file("Load a house-rules file", load),
        Fields.button("Back to the usual rules", () => restart("", "")),
        house.file && h("span.pill", null, house.file)
      ),
    ];
  }

  return { editor };
})();
