// A view that only waits for dice is followed within this time, and would just flicker.
const THROW_MS = 120;

const path = location.pathname.replace(/\/$/, "");
const kind = { "/tv": "tv", "/phone": "phone" }[path] || "kitchen";
const firstSheet = { "/setup": Setup, "/games": Past, "/rules": Rules, "/settings": Settings }[
  path
];
const currentScreen = kind === "phone" ? Phone.create() : Show.create();
let drawnView = null;
let frameAsked = false;
// A game can come and go between two frames, and still closes the set-up.
let setUpIsDue = true;

function newLines(view) {
  const last = drawnView && drawnView.lines[drawnView.lines.length - 1];
  const sameTable = last && view.rev >= drawnView.rev;
  return sameTable ? view.lines.filter((line) => line.n > last.n) : Words.news(view);
}

function drawView(view) {
  const before = drawnView;
  const lines = newLines(view);
  const shown = LastLook.of(Seat.shareOf(view), before, () => {
    redraw();
    Effects.cue(Words.news(Table.view));
  });
  const animations = currentScreen.show(shown, lines);
  drawnView = view;
  Moves.drawn(view);
  // The same button now answers another question. Pause must stay in reach while the host plays.
  if (before && before.rev !== view.rev && !view.busy) Presses.renew(...Dom.all("[data-move]"));
  Fit.all();
  animations.forEach((start) => start());
  // Snow and confetti can wait for the next frame.
  if (before && !shown.lastLook) setTimeout(() => Effects.cue(lines));
  document.body.dataset.rev = view.rev;

  if (!before && firstSheet) firstSheet.open();
  else if (setUpIsDue && !view.game && kind === "kitchen") Setup.open();
  setUpIsDue = Boolean(view.game);
}

/** However many views arrive within a frame, only the last is drawn. */
function redraw() {
  if (frameAsked) return;
  frameAsked = true;
  requestAnimationFrame(() => {
    frameAsked = false;
    Notices.show();
    if (Table.view) drawView(Table.view);
    else Fit.all();
  });
}

function catchUp() {
  if (Table.view !== drawnView) redraw();
}

function refit() {
  Fit.forget();
  redraw();
}

function typeAnywhere(event) {
  const letter = /^[a-z]$/i.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (letter && Table.view && Seat.mayAct() && !Sheet.showing() && event.target.tagName !== "INPUT")
    Menu.open(true);
}

// The cookie now stands for the code, which should not linger in the address bar.
if (location.search) history.replaceState(null, "", location.pathname);

document.documentElement.className = kind === "tv" ? "tv keys" : kind;
Dom.dress(document.body, null, [
  Scenery.create(),
  h(".frame", null, Notices.element, h(".room", null, currentScreen.element, Sheet.element)),
  Effects.layer,
]);
Table.on("view", (view) => {
  if (view.game) setUpIsDue = true;
  if (view.busy) setTimeout(catchUp, THROW_MS);
  else redraw();
});
Table.on("status", redraw);
Table.on("media", (media) => {
  Art.take(media.pictures);
  Effects.take(media.effects);
});
window.addEventListener("resize", refit);
document.addEventListener("keydown", typeAnywhere);
if (document.fonts) document.fonts.addEventListener("loadingdone", refit);
Presses.listen(document.body);
Sheet.listen();
Remote.listen(Sheet.back);
Speaker.listen();
Microphone.listen();
if (kind !== "phone") Awake.keep();
Table.connect();
