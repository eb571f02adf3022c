/* exported LoudRoom */

/** What helps when the room is too loud for the host. */
const LoudRoom = (() => {
  function wakeWord(sheet) {
    const row = h("div");
    const choose = () => Moves.prefer({ listening: "wake" }).catch(sheet.fail);
    const draw = () => {
      const chosen = Table.view.preferences.listening === "wake";
      Dom.draw(row, chosen, () =>
        chosen
          ? h("p.verdict", null, "The host now waits for “Sleighbell”.")
          : Sheet.row(Fields.button("Listen only after “Sleighbell”", choose))
      );
    };
    sheet.on("view", draw);
    draw();
    return row;
  }

  function open() {
    Sheet.open("A loud room", (sheet) => [
      Sheet.section(
        "Say more",
        h("p", null, "A longer phrase carries better than one word: “roll the dice”, not “roll”.")
      ),
      Sheet.section(
        "Begin with “Sleighbell”",
        h("p", null, "The host then knows that it is meant, and needs to be less sure."),
        wakeWord(sheet)
      ),
      Sheet.section(
        "Speak into a phone",
        h("p", null, "Any phone at the table can be a microphone while its button is held."),
        Invitation.create()
      ),
    ]);
  }

  return { open };
})();
