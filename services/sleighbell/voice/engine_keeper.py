"""Gets the ear the engine that the table wants. Downloads and checks never hold up listening."""

import logging
import threading

from sleighbell.shared.bus import Bus
from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import Turn
from sleighbell.shared.settings import Engine
from sleighbell.voice.checks.hearing import check_vosk
from sleighbell.voice.engines.choice import Choice, choose
from sleighbell.voice.engines.recogniser import Isolated
from sleighbell.voice.health import Health
from sleighbell.voice.listening.ear import Ear
from sleighbell.voice.models.progress import progress_bars

log = logging.getLogger(__name__)

RETRY_SECONDS = 60.0
SWITCH = "Settings can choose the recogniser."


class EngineKeeper:
    def __init__(self, bus: Bus, health: Health, ear: Ear) -> None:
        self._settings = bus.settings
        self._health = health
        self._ear = ear
        self._asked: Engine = bus.settings.engine
        self._changed = threading.Event()
        self._in_use: Choice | None = None
        bus.on(Turn, self._follow)

    def run(self, stop: threading.Event) -> None:
        self._ear.wanted.wait()
        while not stop.is_set():
            self._changed.clear()
            try:
                self._provide()
            except CannotStart as fault:
                what = "The host cannot hear yet."
                if self._in_use:
                    what = f"{self._in_use.engine.title()} is still listening."
                self._health.complain("model", what, str(fault))
                self._changed.wait(RETRY_SECONDS)
            else:
                self._changed.wait()

    def _follow(self, turn: Turn) -> None:
        if (asked := turn.preferences.engine or self._settings.engine) != self._asked:
            self._asked = asked
            self._changed.set()

    def _provide(self) -> None:
        self._health.mend("engine")
        choice = self._take()
        if choice.needs_check:
            log.info("Checking how well Vosk hears on this machine. This happens once.")
            with progress_bars() as progress:
                check_vosk(choice.folder, progress)
            choice = self._take()
            if choice.warning:
                self._health.complain("engine", choice.warning, SWITCH)
            else:
                log.info("Vosk passed its hearing check: %s.", choice.report)
        elif choice.warning:
            log.info("%s", choice.warning)

    def _take(self) -> Choice:
        with progress_bars() as progress:
            choice = choose(self._asked, self._settings.vosk_model, progress)
        now = self._in_use
        if not now or (now.folder, now.caution) != (choice.folder, choice.caution):
            self._ear.use(Isolated(choice.engine, choice.folder, choice.caution))
            log.info("The recogniser is %s.", choice.engine.title())
        self._in_use = choice
        self._health.mend("model")
        self._health.report(engine=choice.engine)
        return choice
