"""The pages, and their scripts, styles and fonts."""

from functools import cache

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

from sleighbell.display.routes.assets import Asset, art, assets

# All are one document. Its script picks the screen, and the sheet to open over it, by the path.
PATHS = ("/", "/tv", "/phone", "/setup", "/games", "/rules", "/settings")


def routes() -> Blueprint:
    pages = Blueprint("pages", __name__)

    def page() -> Response:
        return _served(_document(), "no-store")

    for path in PATHS:
        pages.add_url_rule(path, view_func=page)

    @pages.get("/assets/<name>")
    def asset(name: str) -> Response:
        found = assets().get(name) or abort(404)
        pinned = request.args.get("v") == found.version or name.endswith(".woff2")
        return _served(found, "max-age=2592000" if pinned else "no-cache")

    return pages


def code_page(refusal: HTTPException) -> Response:
    tried = bool(request.args.get("code"))
    page = render_template("code.html", assets=assets(), error=tried and refusal.description)
    return Response(page, refusal.code)


@cache
def _document() -> Asset:
    return Asset.of("text/html", render_template("app.html", assets=assets(), art=art()).encode())


def _served(asset: Asset, caching: str) -> Response:
    compressed = request.accept_encodings["gzip"] > 0
    response = Response(asset.gzipped if compressed else asset.data, mimetype=asset.mimetype)
    if compressed:
        response.content_encoding = "gzip"
    response.headers.update({"Cache-Control": caching, "Vary": "Accept-Encoding"})
    return response
