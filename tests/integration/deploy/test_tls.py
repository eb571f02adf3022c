"""Passwords and TLS, against servers that deploy/'s own scripts start."""

import contextlib
from pathlib import Path
from urllib.parse import quote

import pytest
import trustme

from sleighbell.cli.up.ports import answers
from tests.harness.lone import background, sleighbell
from tests.harness.product import SLEIGHBELL, by_touch, play_on
from tests.harness.servers import free_port
from tests.harness.waiting import until

DEPLOY = Path(__file__).parents[3] / "deploy"
PASSWORD = "figgy@pudding/#1"
SEED = "918273645"


@pytest.fixture
def secured(folder, servers_on_path):
    """Gives a function that makes the flags which lead to the servers."""
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    trustme.CA().cert_pem.write_to_path(folder / "stranger.pem")
    certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    ports = {"mosquitto": free_port(), "redis": free_port()}

    def flags(password=PASSWORD, ca="ca.pem", host="127.0.0.1"):
        login, ca = quote(password, safe=""), folder / ca
        mqtt = f"mqtts://sleighbell:{login}@{host}:{ports['mosquitto']}?ca={ca}"
        redis = f"rediss://:{login}@{host}:{ports['redis']}?ssl_ca_certs={ca}"
        return "--mqtt", mqtt, "--redis", redis

    env = {"MQTT_PASSWORD": PASSWORD, "REDIS_PASSWORD": PASSWORD, "BIND": "127.0.0.1"}
    env |= {"TLS_CERT": folder / "cert.pem", "TLS_KEY": folder / "key.pem"}
    with contextlib.ExitStack() as running:
        for name, port in ports.items():
            script, log = ["sh", DEPLOY / name / "start.sh"], folder / f"{name}.log"
            running.enter_context(background(script, log, env | {"PORT": port}, folder))
            until(lambda port=port: answers(port), log.read_text)
        yield flags


def test_a_game_is_played_over_tls_and_no_secret_or_seed_is_logged(tmp_path, folder, secured):
    with by_touch(tmp_path, *secured(), "--seed", SEED) as product:
        play_on(product, 4)
        assert product.part("mosquitto") is product.part("redis-server") is None
    doctor = sleighbell("doctor", *product.command[len(SLEIGHBELL) + 1 :])
    assert doctor.returncode == 0, doctor.stdout
    logs = [product.output(), doctor.stdout, doctor.stderr]
    logs += [log.read_text() for log in folder.glob("*.log")]
    assert not [log for log in logs if "figgy" in log or SEED in log]


def test_a_wrong_password_authority_or_host_name_is_turned_away(tmp_path, secured):
    mistakes = {
        "password": (secured(password="figgy-guess"), "password"),
        "authority": (secured(ca="stranger.pem"), "not answer"),
        "name": (secured(host="localhost"), "not answer"),
    }
    for name, (flags, advice) in mistakes.items():
        log = tmp_path / name

        def complaints(log=log, advice=advice):
            lines = [line for line in log.read_text().splitlines() if advice in line]
            return all(any(server in line for line in lines) for server in ("broker", "Redis"))

        with background([*SLEIGHBELL, "rules", *flags], log):
            until(complaints, log.read_text)
        assert "figgy" not in log.read_text()
        assert "Traceback" not in log.read_text()
