/* exported Ear */

/** What was just heard; between times, a phrase worth knowing. */
const Ear = (() => {
  const HEARD_MS = 6000;
  const MOVES_PER_TIP = 4;
  const OUTCOMES = {
    acted: "Heard",
    test: "Heard",
    unsure: "Did you say",
    refused: "Heard, but not now",
  };

  function create() {
    const element = h(".ear", { id: "heard" });
    let heard = null;
    let timer = 0;
    let tips = [];
    let tipsFor = null;

    function tip(view) {
      if (!tips.length || view.over) return null;
      const phrase = tips[Math.floor(view.rev / MOVES_PER_TIP) % tips.length];
      return [
        "Handy phrase",
        view.preferences.listening === "wake" ? `Sleighbell, ${phrase}` : phrase,
      ];
    }

    function draw() {
      const words = heard ? [OUTCOMES[heard.outcome], heard.phrase] : tip(Table.view);
      element.hidden = !words;
      Dom.mark(element, "heard", heard);
      Dom.draw(
        element,
        words,
        () => words && [h("span.label", null, words[0]), Fit.box(".phrase", null, `“${words[1]}”`)]
      );
    }

    function redraw() {
      draw();
      Fit.all();
    }

    function show(view) {
      if (view.game !== tipsFor) {
        tipsFor = view.game;
        tips = [];
        const learn = (card) => {
          tips = card.game === tipsFor ? card.phrases : tips;
          redraw();
        };
        if (view.game) Api.post("/ui/describe").then(learn, () => (tipsFor = null));
      }
      draw();
    }

    Table.on("heard", (latest) => {
      if (!OUTCOMES[latest.outcome]) return;
      heard = latest;
      clearTimeout(timer);
      timer = setTimeout(() => {
        heard = null;
        redraw();
      }, HEARD_MS);
      redraw();
    });
    return { element, show };
  }

  return { create };
})();
