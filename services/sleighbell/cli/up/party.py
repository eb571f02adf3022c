"""The order of a start: checks, servers, the services for play by touch, and last the voice."""

import dataclasses
import secrets
import sys
from contextlib import closing

from sleighbell.cli.serve import as_environment, require_one_table
from sleighbell.cli.up import ports, programs
from sleighbell.cli.up.broker import broker_job, usual_port
from sleighbell.cli.up.folder import claim, writing_to
from sleighbell.cli.up.store import adopt_redis, store_folder, store_job
from sleighbell.cli.up.supervisor import Job, Supervisor, tell
from sleighbell.cli.up.welcome import playable, welcome
from sleighbell.shared.address import table_code
from sleighbell.shared.lifetime import stop_signal
from sleighbell.shared.settings import Settings

PATIENCE_SECONDS = 20


def host(settings: Settings, *, own_broker: bool, own_store: bool) -> None:
    require_one_table(settings)
    if settings.rules:
        from sleighbell.rules import house_rules

        house_rules.load(settings.rules)
    with claim(settings.data_dir) as lock:
        ports.require_free(settings.host, settings.port)
        if settings.https_port:
            ports.require_free(settings.host, settings.https_port, "--https-port")
        with writing_to(settings.data_dir):
            table_code(settings)
            settings, servers = _plan_servers(settings, own_broker, own_store)

        stop = stop_signal()
        with closing(Supervisor(stop, inherited=(lock,))) as supervisor:
            supervisor.start(servers.values())
            supervisor.tend_until(lambda: all(map(ports.answers, servers)), PATIENCE_SECONDS)
            supervisor.start(_service(name, settings) for name in ("display", "rules", "dice"))
            ready = supervisor.tend_until(lambda: playable(settings), PATIENCE_SECONDS)
            if stop.is_set():
                return
            print(welcome(settings, settings.mqtt if own_broker else None), flush=True)
            if not ready:
                tell("Not every part is up yet. Still trying; `sleighbell doctor` may say why.")
            # Last, so that loading a model delays nobody, and its progress shows below the code.
            supervisor.start([_service("voice", settings)])
            supervisor.tend_until_stopped()


def _plan_servers(
    settings: Settings, own_broker: bool, own_store: bool
) -> tuple[Settings, dict[int, Job]]:
    """The servers to start, by port, and settings that lead to them."""
    servers = {}
    if own_broker:
        program = programs.find("mosquitto")
        port = ports.free_port(usual_port(settings.port))
        servers[port] = broker_job(program, settings.data_dir, port)
        settings = dataclasses.replace(settings, mqtt=f"mqtt://{ports.LOOPBACK}:{port}")
    if own_store:
        folder = store_folder(settings.data_dir)
        program = adopt_redis(folder)
        port, password = ports.free_port(usual_port(settings.port) + 10_000), secrets.token_hex(16)
        servers[port] = store_job(program, folder, port, password)
        url = f"redis://:{password}@{ports.LOOPBACK}:{port}"
        settings = dataclasses.replace(settings, redis=url)
    return settings, servers


def _service(name: str, settings: Settings) -> Job:
    # -P keeps files in the current folder from standing in for libraries.
    command = [sys.executable, "-P", "-m", "sleighbell.cli.serve", name]
    return Job(f"{name} service", command, as_environment(settings))
