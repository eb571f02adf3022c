import socket

from tests.harness.lone import sleighbell
from tests.harness.product import by_touch
from tests.harness.servers import free_port


def doctor(folder, port, *flags):
    place = ("--host", "127.0.0.1", "--port", port, "--data-dir", folder)
    result = sleighbell("doctor", *place, "--no-mic", "--no-speaker", *flags, env={"COLUMNS": 400})
    assert "Traceback" not in result.stderr
    failed = [line.split()[1] for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert result.returncode == bool(failed)
    return failed, result.stdout


def test_a_sound_set_up_passes_and_is_left_untouched(tmp_path):
    port = free_port()
    failed, said = doctor(tmp_path / "data", port)
    assert failed == []
    assert f"mqtt://127.0.0.1:{port + 10_000}" in said
    assert not list(tmp_path.iterdir())


def test_a_running_copy_is_no_fault(tmp_path):
    with by_touch(tmp_path) as product:
        failed, said = doctor(product.data_dir, product.port)
    assert failed == []
    assert "running now" in said


def test_every_fault_is_reported_at_once_without_its_password(tmp_path, broker, store):
    broker.kill()
    (tmp_path / "file").touch()
    flags = ("--mqtt", broker.url, "--redis", store.url.replace("mince-pie", "hunter2"))
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        failed, said = doctor(tmp_path / "file/data", port, *flags, "--rules", tmp_path / "none")
    assert failed == ["data", "port", "broker", "store", "house"]
    assert "hunter2" not in said
