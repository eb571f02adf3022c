"""The pages' files. Scripts, styles and art are each joined and compressed when first asked for,
so that a page costs a few requests and the project needs no build step."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"
# Joined in this order, and by name within a folder. While it loads, a script can use earlier ones.
SCRIPT_FOLDERS = ("core", "widgets", "sheets", "screens", "start")


@dataclass(frozen=True)
class Asset:
    mimetype: str
    data: bytes
    gzipped: bytes
    version: str

    @classmethod
    def of(cls, mimetype: str, data: bytes) -> "Asset":
        return cls(mimetype, data, gzip.compress(data, 6), hashlib.sha256(data).hexdigest()[:12])


@cache
def assets() -> dict[str, Asset]:
    scripts = b"".join(_joined(f"scripts/{folder}/*.js") for folder in SCRIPT_FOLDERS)
    # Widgets' styles come before the screens' that adjust them.
    styles = b"".join(_joined(f"styles/{folder}/*.css") for folder in SCRIPT_FOLDERS)
    return {
        "app.js": Asset.of("text/javascript", b'(() => {\n"use strict";\n%s})();\n' % scripts),
        "app.css": Asset.of("text/css", styles),
        "icon.svg": Asset.of("image/svg+xml", _joined("icon.svg")),
        **{font.name: Asset.of("font/woff2", font.read_bytes()) for font in WEB.glob("*/*.woff2")},
    }


@cache
def art() -> str:
    """Every drawing, as SVG symbols for a page to hold and use."""
    return _joined("art/*.svg").decode()


def _joined(pattern: str) -> bytes:
    return b"".join(file.read_bytes() for file in sorted(WEB.glob(pattern)))
