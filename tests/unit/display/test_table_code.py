"""Who may play. The application is real; only the clients' addresses are made up."""

import pytest

from sleighbell.display.app import create_app
from sleighbell.display.live.feed import Feed
from sleighbell.display.network.addresses import Addresses
from sleighbell.display.network.rate_limit import RateLimit
from sleighbell.shared import limits
from sleighbell.shared.bus import Bus
from sleighbell.shared.client import TableClient
from sleighbell.shared.settings import Settings

CODE = "BE77S"
GUEST = "192.0.2.7"


def application(folder, code=CODE):
    settings = Settings(host="127.0.0.1", data_dir=folder, code=code)
    return create_app(Feed(TableClient(Bus(settings))), Addresses(settings))


@pytest.fixture
def app(tmp_path):
    return application(tmp_path)


def client(app, address):
    made = app.test_client()
    made.environ_base["REMOTE_ADDR"] = address
    return made


def status(app, address, path="/ui/join", **headers):
    return client(app, address).get(path, headers=headers).status_code


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
@pytest.mark.parametrize("host", ["localhost:1225", "127.0.0.1", "[::1]:1225"])
def test_this_machine_needs_no_code(app, address, host):
    assert status(app, address, Host=host) == 200


def test_without_the_code_every_route_but_the_assets_is_closed(app):
    guest = client(app, GUEST)
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint != "pages.asset"]
    assert len(rules) > 20
    for rule in rules:
        _, path = rule.build({"game_id": 1, "kind": "rules"}, append_unknown=False)
        answer = guest.open(path, method="POST" if "POST" in rule.methods else "GET")
        assert answer.status_code == 401, path
        assert CODE not in answer.text


@pytest.mark.parametrize("typed", [CODE, "be77s", " be 77-s "])
def test_the_code_opens_by_address_or_header_as_people_type_it(app, typed):
    assert status(app, GUEST, f"/ui/join?code={typed}") == 200
    assert status(app, GUEST, **{"X-Table-Code": typed}) == 200


def test_a_browser_is_remembered_across_a_restart_until_the_code_changes(app, tmp_path):
    cookie = client(app, GUEST).get(f"/tv?code={CODE}").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert CODE not in cookie
    for code, expected in ((CODE, 200), ("OTHER", 401)):
        guest = client(application(tmp_path, code), GUEST)
        guest.set_cookie(*cookie.split(";")[0].split("="))
        assert guest.get("/tv").status_code == expected


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example", "localhost.example"])
def test_a_strangers_name_pointed_at_this_machine_is_refused(app, host):
    assert status(app, "127.0.0.1", Host=host) == 403


def test_a_guest_cannot_pass_for_this_machine(app):
    assert status(app, GUEST, Host="localhost", **{"X-Forwarded-For": "127.0.0.1"}) == 401
    assert status(app, "127.0.0.1", **{"X-Forwarded-For": GUEST}) == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "http://localhost:8000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_a_page_on_another_site_is_refused_even_with_the_code(app, headers):
    assert status(app, "127.0.0.1", **headers) == 403
    assert status(app, GUEST, f"/ui/join?code={CODE}", **headers) == 403


def test_another_site_may_link_to_a_page(app):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert status(app, "127.0.0.1", "/tv", **link) == 200


def test_guessing_locks_out_the_guesser_but_not_those_already_in(app):
    seated = client(app, GUEST)
    seated.get(f"/tv?code={CODE}")
    guesses = [status(app, GUEST, f"/ui/join?code=é{guess}") for guess in range(12)]
    assert (guesses[:10], guesses[-1]) == ([401] * 10, 429)
    assert status(app, GUEST, f"/ui/join?code={CODE}") == 429
    assert status(app, "192.0.2.8", f"/ui/join?code={CODE}") == 200
    assert seated.get("/ui/join").status_code == 200


def test_guessing_from_many_addresses_is_limited_too(app):
    assert 429 in {status(app, f"192.0.2.{host}", "/ui/join?code=X") for host in range(200)}


def test_a_flood_from_the_network_is_slowed(app):
    guest = client(app, GUEST)
    answers = (guest.get(f"/ui/join?code={CODE}") for _ in range(100 * limits.REQUESTS_PER_SECOND))
    refused = next(answer for answer in answers if answer.status_code != 200)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")


def test_an_allowance_comes_back_with_time_but_never_past_its_burst():
    now = [0.0]
    limit = RateLimit(burst=2, per_second=1, clock=lambda: now[0])
    assert [limit.take("a") for _ in range(3)] == [True, True, False]
    now[0] = 60
    assert [limit.take("a") for _ in range(3)] == [True, True, False]
