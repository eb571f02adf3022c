"""A data folder that is damaged at rest, and the backups that bring it back."""

import random
import shutil
import zipfile

import pytest

from sleighbell.cli.up import programs
from sleighbell.cli.up.damage import Damaged, inspect_backups, inspect_store
from sleighbell.cli.up.seal import read_seal
from sleighbell.cli.up.store import store_job
from sleighbell.display.network.tls import certificate
from sleighbell.rules.storage.backup_zip import backups_of
from sleighbell.rules.storage.backups import KEPT
from sleighbell.rules.storage.redis_store import connect
from tests.harness import servers
from tests.harness.lone import in_this_process, refusal
from tests.harness.product import by_touch, play_on, state
from tests.harness.waiting import until

HARMS = ("delete", "empty", "truncate", "flip")


def harm(file, how, chance):
    content = bytearray(file.read_bytes())
    at = chance.randrange(len(content) or 1)
    if how == "delete":
        file.unlink()
    elif how == "flip" and content:
        content[at] ^= 1 << chance.randrange(8)
        file.write_bytes(content)
    else:
        file.write_bytes(content[: at if how == "truncate" else 0])


def contents(folder):
    return {file: file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file()}


def finish_a_game(product, *players):
    view = product.start_game("twelve-days", players, {"rounds": [1]})
    while not view["over"]:
        view = play_on(product, 1)


def everything(product):
    games = product.request("/api/games")[1]
    records = [product.request(f"/api/games/{it['game_id']}")[1] for it in games["games"]]
    return games, [record["log"] for record in records], state(product.view())


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped folder with a finished game and one in play, and all that it showed."""
    with by_touch(tmp_path_factory.mktemp("original")) as product:
        finish_a_game(product, "Cy", "Di")
        product.start_game("twelve-days", ["Ann", "Bob"])
        play_on(product, 6)
        return product.data_dir, everything(product)


@pytest.fixture
def copy(original, tmp_path):
    product = by_touch(tmp_path)
    shutil.copytree(original[0], product.data_dir)
    return product


def command(product, *words):
    return in_this_process(*words, "--data-dir", product.data_dir, "--port", product.port)


def test_no_harm_to_any_file_of_the_games_goes_unnoticed(copy):
    folder, chance = copy.data_dir, random.Random(1)
    sound = contents(folder)
    watched = [f for f in sound if f.parent.name in ("appendonlydir", "home") or f.name == "seal"]
    assert len(watched) == 6
    assert (inspect_store(folder / "redis"), [*inspect_backups(folder, "home")]) == ([], [])
    for file in watched:
        for how in (*HARMS, *["truncate", "flip"] * 40):
            harm(file, how, chance)
            harmed = contents(folder)
            try:
                news = [*inspect_store(folder / "redis"), *inspect_backups(folder, "home")]
            except Damaged as damage:
                news = [str(damage)]
            assert contents(folder) == harmed
            assert news or is_spare(file, sound[file]), (file, how)
            file.write_bytes(sound[file])


def test_every_single_bit_of_the_seal_is_checked(copy):
    folder = copy.data_dir / "redis"
    sound = (folder / "seal").read_bytes()
    assert read_seal(folder)
    for bit in range(8 * len(sound)):
        (folder / "seal").write_bytes((int.from_bytes(sound) ^ 1 << bit).to_bytes(len(sound)))
        assert read_seal(folder) is None, bit


def is_spare(file, sound):
    """Whether all that was lost is a backup, or bytes of one that nothing reads."""
    if file.suffix != ".zip" or not file.exists():
        return file.suffix == ".zip"
    (file.parent / "sound").write_bytes(sound)
    with zipfile.ZipFile(file) as one, zipfile.ZipFile(file.parent / "sound") as other:
        same = [*map(one.read, one.namelist())] == [*map(other.read, other.namelist())]
    (file.parent / "sound").unlink()
    return same


@pytest.mark.parametrize("how", HARMS)
def test_with_every_lesser_file_harmed_it_starts_with_every_game(original, copy, how):
    chance = random.Random(2)
    certificate(copy.data_dir, ["localhost"])
    for file in (f for f in contents(copy.data_dir) if f.parent.name != "appendonlydir"):
        harm(file, how, chance)
    lost_code = not contents(copy.data_dir).get(copy.data_dir / "home.code")
    with copy:
        assert everything(copy) == original[1]
    assert "so the saved games are unchecked" in copy.output()
    assert ("gets a new one" in copy.output()) == lost_code


@pytest.mark.parametrize(
    ("pattern", "how", "cause"),
    [
        ("*.manifest", "delete", "manifest is missing or empty"),
        ("*.incr.aof", "empty", "incr.aof is cut short"),
        ("*.base.*", "flip", "has changed on the disk"),
    ],
)
def test_a_damaged_store_is_refused_unchanged_and_the_restore_brings_all_back(
    original, copy, pattern, how, cause
):
    (file,) = copy.data_dir.rglob(pattern)
    harm(file, how, random.Random(3))
    harmed = contents(copy.data_dir)
    for words in (["up", "--no-mic"], ["backup", copy.folder / "never.zip"]):
        refused = command(copy, *words)
        assert (refused.returncode, cause in refusal(refused)) == (78, True)
        assert "sleighbell restore" in refusal(refused)
    assert contents(copy.data_dir) == harmed
    assert "2 games and the household are back" in command(copy, "restore").stdout
    (aside,) = copy.data_dir.glob("redis-set-aside-*")
    assert [*contents(aside).values()] == [
        content for file, content in harmed.items() if copy.data_dir / "redis" in file.parents
    ]
    with copy:
        assert everything(copy) == original[1]


def test_files_from_before_the_seal_that_redis_cannot_load_are_refused(copy):
    (copy.data_dir / "redis" / "seal").unlink()
    (base,) = copy.data_dir.rglob("*.base.*")
    base.write_bytes(base.read_bytes()[:20])
    copy.launch()
    assert copy.process.wait(60) == 78
    assert "damaged, and have been left as they are: Redis cannot load its files" in copy.output()


@pytest.mark.parametrize(
    "last_words",
    [
        "Asynchronous AOF fsync is taking too long (disk is busy?).",
        "Error writing to the AOF file: Input/output error",
        "Can't open the append-only file appendonly.aof.1.incr.aof: Permission denied",
    ],
)
def test_a_redis_that_stops_for_another_cause_is_not_said_to_have_damaged_files(
    tmp_path, last_words
):
    job = store_job(tmp_path / "redis-server", tmp_path, 1, "secret")
    assert job.explain(last_words) is None


def test_a_changed_byte_in_the_head_costs_no_game_and_is_reported(original, copy):
    (log,) = copy.data_dir.rglob("*.incr.aof")
    before, _, after = log.read_bytes().rpartition(b'"games":2')
    log.write_bytes(before + b'"games":1' + after)
    assert "has changed on the disk" in " ".join(command(copy, "doctor").stdout.split())
    with copy:
        # The head held the table's count of throws.
        *games, shown = everything(copy)
        assert (*games, shown | {"throws": original[1][2]["throws"]}) == original[1]
        problems = until(lambda: copy.request("/healthz")[1]["problems"])
        assert "The table's record was damaged" in str(problems)
        assert "record was damaged" in " ".join(command(copy, "doctor").stdout.split())
        assert copy.start_game("twelve-days", ["Eve"])["game_id"] == 3


def test_a_changed_move_costs_only_its_own_game(original, copy):
    (log,) = copy.data_dir.rglob("*.incr.aof")
    before, _, after = log.read_bytes().partition(b'"game":"twelve-days","options":{"')
    log.write_bytes(before + b'"game":"twelve-days","options":{\x00' + after)
    with copy:
        games = copy.request("/api/games")[1]
        assert [[it["game_id"] for it in kind] for kind in games.values()] == [[2], [1]]
        assert "Game 1: This saved game is damaged" in " ".join(
            command(copy, "doctor").stdout.split()
        )
        play_on(copy, 1)
    # The backup at the stop has kept the sound copy.
    command(copy, "restore")
    with copy:
        assert everything(copy)[0] == original[1][0]


def test_a_log_that_redis_has_compacted_is_not_taken_for_damage(original, copy):
    seal = (copy.data_dir / "redis" / "seal").read_bytes()
    with copy, connect(copy.redis) as client:
        client.bgrewriteaof()
        until(lambda: not [*copy.data_dir.rglob("*.aof.1.*")])
    # As after a power cut before the seal had caught up.
    (copy.data_dir / "redis" / "seal").write_bytes(seal)
    assert inspect_store(copy.data_dir / "redis") == []


def test_a_backup_moves_a_running_household_to_any_other_redis(original, copy, tmp_path):
    file = tmp_path / "our games.zip"
    with copy:
        assert "2 games" in command(copy, "backup", file).stdout
        lobby = copy.request("/api/lobby")[1]
    with (
        servers.redis(tmp_path / "theirs") as store,
        by_touch(tmp_path / "new", "--redis", store.url) as new,
    ):
        finish_a_game(new, "Zed")
        restored = command(new, "restore", file, "--redis", store.url)
        assert restored.returncode == 0, restored.stderr
        until(lambda: state(new.view()) == original[1][2])
        assert (everything(new), new.request("/api/lobby")[1]) == (original[1], lobby)
        (replaced,) = new.data_dir.glob("backups/home-replaced-*")
        assert str(replaced) in restored.stderr
        play_on(new, 2)
    newer = by_touch(tmp_path / "fetched", env={programs.FETCH_SERVERS: "1"})
    command(newer, "restore", file)
    with newer:
        assert everything(newer) == original[1]


def test_backups_rotate_as_games_end_and_an_idle_run_adds_none(copy):
    with copy:
        for number in range(3, KEPT + 3):
            finish_a_game(copy, "Ann")
            until(lambda n=number: backups_of(copy.data_dir, "home")[0].name[:6] == f"{n:06}")
    kept = backups_of(copy.data_dir, "home")
    with copy:
        pass
    assert (len(kept), backups_of(copy.data_dir, "home")) == (KEPT, kept)
    # Nor has the idle run loosened the seal.
    (log,) = copy.data_dir.rglob("*.incr.aof")
    log.write_bytes(log.read_bytes()[:-1000])
    with pytest.raises(Damaged, match="cut short"):
        inspect_store(copy.data_dir / "redis")


def test_a_file_that_is_no_backup_is_refused_and_nothing_changes(copy, tmp_path):
    sound, other = contents(copy.data_dir), tmp_path / "photos.zip"
    zipfile.ZipFile(other, "w").close()
    assert "is not a backup" in refusal(command(copy, "restore", other))
    (tmp_path / "notes.txt").write_text("Buy sprouts")
    for precious in (tmp_path, tmp_path / "notes.txt", other):
        assert "is there already" in refusal(command(copy, "backup", precious))
    assert "There is no file" in refusal(command(copy, "restore", tmp_path / "nowhere"))
    assert contents(copy.data_dir) == sound
