"""Reads the --mqtt flag: the broker's host, the credentials and TLS."""

from urllib.parse import parse_qs, unquote, urlsplit

from paho.mqtt import client as mqtt

from sleighbell.shared.errors import CannotStart


def aim(client: mqtt.Client, url: str, keepalive_seconds: int) -> str:
    """It connects once its loop runs. Gives the host and port, which are safe to log."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("mqtt", "mqtts") or not parts.hostname:
            raise ValueError("it needs mqtt:// or mqtts:// and a host")
        port = parts.port or (8883 if parts.scheme == "mqtts" else 1883)
    except ValueError:
        # The URL may hold a password, so neither it nor the parser's words are repeated.
        raise CannotStart(
            "--mqtt is not a broker's address. Write mqtt://user:password@host:1883, "
            "or mqtts:// for TLS."
        ) from None
    if parts.username:
        client.username_pw_set(unquote(parts.username), unquote(parts.password or ""))
    if parts.scheme == "mqtts":
        authority = parse_qs(parts.query).get("ca", [None])[0]
        try:
            client.tls_set(ca_certs=authority)
        except OSError as error:
            raise CannotStart(f"Cannot read ?ca={authority}: {error}. Name a PEM file.") from None
    client.connect_async(parts.hostname, port, keepalive_seconds)
    return f"{parts.hostname}:{port}"
