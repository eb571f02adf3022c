"""Who may play: anyone on this machine, and anyone else who has the table code."""

import hmac
import secrets
from functools import lru_cache
from urllib.parse import urlsplit

from flask import Response, after_this_request, request
from werkzeug.exceptions import Forbidden, HTTPException, TooManyRequests

from sleighbell.display.network.addresses import Addresses, is_loopback
from sleighbell.display.network.rate_limit import RateLimit
from sleighbell.shared import limits
from sleighbell.shared.private_files import kept

CODE_HEADER = "X-Table-Code"
PASS_SECONDS = 30 * 24 * 3600
EVERYONE = "*"


class NeedsCode(HTTPException):
    """A browser is shown a page for typing the code, and a program is given the error."""

    def __init__(self, status: int, description: str) -> None:
        super().__init__(description)
        self.code = status


class Guard:
    def __init__(self, addresses: Addresses) -> None:
        self._code = _plain(addresses.code)
        self._cookie = f"sleighbell-{addresses.settings.table}"
        # The cookie cannot be guessed, so guessing at the code never locks out those already in.
        self._pass = hmac.new(_secret(addresses), self._code, "sha256").hexdigest()
        self._requests = RateLimit(4 * limits.REQUESTS_PER_SECOND, limits.REQUESTS_PER_SECOND)
        self._guesses = RateLimit(burst=10, per_second=1 / 10)
        self._all_guesses = RateLimit(burst=100, per_second=1)

    def check(self) -> None:
        """Let the current request through, or raise the refusal."""
        client = request.remote_addr or ""
        _refuse_other_sites()
        local = is_loopback(client) and not _proxied()
        if local and _names_this_machine(request.host):
            return
        if not self._requests.take(client):
            raise TooManyRequests(
                f"Too many requests. Send at most {limits.REQUESTS_PER_SECOND} a second.",
                retry_after=1,
            )
        # The page that asks for the code needs its styles and fonts.
        if request.endpoint == "pages.asset" or self._has_pass():
            return
        given = request.args.get("code") or request.headers.get(CODE_HEADER)
        if given:
            self._try_code(client, given)
        elif local:
            raise NeedsCode(403, "That Host is not this machine. Use localhost, or the table code.")
        else:
            raise NeedsCode(
                401,
                f"This table needs its code. Add ?code= to the address, or send {CODE_HEADER}.",
            )

    def _has_pass(self) -> bool:
        shown = request.cookies.get(self._cookie, "")
        return hmac.compare_digest(shown.encode(), self._pass.encode())

    def _try_code(self, client: str, given: str) -> None:
        if not (self._guesses.take(client) and self._all_guesses.take(EVERYONE)):
            raise NeedsCode(429, "Too many wrong codes. Wait a minute, then try again.")
        if not hmac.compare_digest(_plain(given), self._code):
            raise NeedsCode(401, "That is not this table's code. Check it and try again.")
        self._guesses.give_back(client)
        self._all_guesses.give_back(EVERYONE)

        @after_this_request
        def remember(response: Response) -> Response:
            response.set_cookie(
                self._cookie, self._pass, PASS_SECONDS, httponly=True, samesite="Lax"
            )
            return response


def _refuse_other_sites() -> None:
    given = request.environ
    origin = given.get("HTTP_ORIGIN")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    # Another site may link to a page, but not load anything from here.
    embedded = given.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site") and (
        given.get("HTTP_SEC_FETCH_DEST") != "document" or request.method != "GET"
    )
    if foreign or embedded:
        raise Forbidden("Pages on other sites may not use this table. Open its own address.")


def _proxied() -> bool:
    return "HTTP_X_FORWARDED_FOR" in request.environ or "HTTP_FORWARDED" in request.environ


@lru_cache(maxsize=256)
def _names_this_machine(host: str) -> bool:
    # Any other name could be a stranger's, pointed at 127.0.0.1.
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    return is_loopback(name) or name == "0.0.0.0"


def _plain(code: str) -> bytes:
    return "".join(code.split()).replace("-", "").upper().encode()


def _secret(addresses: Addresses) -> bytes:
    try:
        return kept(addresses.settings.data_dir / "cookie.key", secrets.token_bytes)
    except OSError:
        # Browsers will be asked for the code again after a restart, which beats not starting.
        return secrets.token_bytes()
