/* exported Typing */

/** Whatever can be said can be typed. */
const Typing = (() => {
  function create(done, refused) {
    const input = h("input", {
      type: "text",
      "aria-label": "Type what you would say",
      placeholder: "Type what you would say",
      autocomplete: "off",
      autocapitalize: "none",
      required: true,
    });
    const said = () => {
      input.value = "";
      done();
    };
    const send = () => Moves.say(input.value).then(said, refused);
    return Fields.form("typing", send, input, h("button.button.primary", null, "Say it"));
  }

  return { create };
})();
