/* exported SoundCheck */

/** Proves the set-up: a sound from the speaker, a meter for the microphone, and "say roll". */
const SoundCheck = (() => {
  const REPEAT_MS = 1500;
  const LISTEN_MS = 20000;
  const NOTHING = "Nothing was understood. If the meter did not move, choose another microphone.";

  function create(sheet) {
    const bar = h("span.level");
    const meter = h(
      ".meter",
      { role: "meter", "aria-label": "Microphone level", "aria-valuenow": 0 },
      bar
    );
    const verdict = h("p.verdict", { role: "status" });
    const troubles = h("ul.troubles");
    let repeater = 0;

    function setLevel(level) {
      bar.style.transform = `scaleX(${level})`;
      meter.setAttribute("aria-valuenow", Math.round(100 * level));
    }

    function stop(words) {
      clearInterval(repeater);
      repeater = 0;
      setLevel(0);
      Dom.fill(verdict, words);
    }

    function listen() {
      const until = Date.now() + LISTEN_MS;
      const ask = () =>
        Date.now() > until
          ? stop(NOTHING)
          : Moves.voice("mic-test").catch((error) => stop(error.message));
      stop("Now say “roll”.");
      repeater = setInterval(ask, REPEAT_MS);
      ask();
    }

    function speak() {
      stop("You should hear the host now.");
      Moves.voice("sound-test").catch((error) => stop(error.message));
    }

    function listTroubles() {
      const trouble = (it) =>
        h("li", null, Art.icon("warning"), h("b", null, it.what), ` ${it.fix}`);
      Dom.draw(troubles, Table.problems, () => Table.problems.map(trouble));
    }

    sheet.on("level", (heard) => repeater && setLevel(heard.level));
    sheet.on(
      "heard",
      (heard) => heard.outcome === "test" && stop(`Heard “${heard.phrase}”. The microphone works.`)
    );
    sheet.on("status", listTroubles);
    sheet.endings.push(stop);
    listTroubles();
    return [
      troubles,
      Sheet.row(
        Fields.button("Test the sound", speak),
        Fields.button("Test the microphone", listen),
        meter
      ),
      verdict,
    ];
  }

  return { create };
})();
