from sleighbell.shared.messages import AUDIO_RATE, Spoken
from tests.bench.hearing.clarity import transcribe
from tests.bench.hearing.evening import FOUR, evening, play_sleigh_ride, play_twelve_days
from tests.harness.audio_listening import transcriber
from tests.harness.audio_table import share_heard
from tests.harness.browser import chromium, open_page
from tests.harness.waiting import until

VOICES = ("flite:rms", "flite:slt", "flite:awb")
# A seed whose game is soon over.
SHORT_GAME = 18


def test_two_players_speak_a_game_of_twelve_days_to_its_end(tmp_path):
    with evening(tmp_path, "--engine", "whisper", voices=VOICES) as (product, players):
        totals = play_twelve_days(product, players, (2, 4))
        table, speaker = players.table, players.server.speaker
        with chromium() as browser:
            page = open_page(browser, product.url)
            for name, total in totals.items():
                page.wait_for_selector(f'[data-player="{name}"][data-total="{total}"]')
        until(table.host_has_finished, "the last announcement")
        win = next(line for line in table.turn.lines if line.cue == "win")
        began, ended = (
            next(at for at, spoken in table.timed[Spoken] if spoken.n >= n)
            for n in (win.n - 1, win.n)
        )
        clip = speaker.since(began)[: round((ended - began + 0.3) * AUDIO_RATE)]
    assert str(max(totals.values())) in win.text
    assert share_heard(win.text, transcribe(transcriber(), clip)) >= 0.5


def test_four_players_speak_a_sleigh_ride_and_its_finale(tmp_path):
    flags = "--engine", "whisper", "--rules", "quick", "--pace", 0
    with evening(tmp_path, *flags, voices=VOICES, seed=SHORT_GAME) as (product, players):
        last = play_sleigh_ride(product, players)
        turns = players.table.all(type(last))
    assert any(player.chips for turn in turns for player in turn.players)
    assert sum(len(player.gifts) for player in last.players) == 2 * len(FOUR)
    assert players.given >= 5
