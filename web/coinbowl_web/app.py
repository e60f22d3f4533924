"""The Flask app."""

import mimetypes
from collections.abc import Callable

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from coinbowl.runtime.commands import Malformed, Refused
from coinbowl.storage.trouble import Trouble
from coinbowl_web import access
from coinbowl_web.api import api
from coinbowl_web.chat import chat
from coinbowl_web.doctor import doctor
from coinbowl_web.reports import reports
from coinbowl_web.service import Service
from coinbowl_web.site import site
from coinbowl_web.streams import Streams
from coinbowl_web.trimming import trim_static

STATUSES = {Malformed: 400, Refused: 409, Trouble: 503}
FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
        "form-action 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(service: Service, streams: Streams, addresses: Callable[[], list[str]] = list) -> Flask:
    """`addresses` gives those by which other devices may reach this machine, likeliest first."""
    # Windows's registry may call a script plain text, and a browser then refuses to run it.
    for suffix, file_type in FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    app = Flask(__name__)
    app.config["ADDRESSES"] = addresses
    app.register_blueprint(api(service, streams))
    app.register_blueprint(chat(service))
    app.register_blueprint(doctor(service))
    app.register_blueprint(reports(service))
    app.register_blueprint(site(service, streams, addresses))

    @app.before_request
    def guard() -> None:
        settings = service.snapshot.settings
        access.guard(service.keys, (settings.host, *settings.names))

    def explain(error: Exception) -> tuple[Response, int]:
        return jsonify(error=str(error)), next(
            code for kind, code in STATUSES.items() if isinstance(error, kind)
        )

    for kind in STATUSES:
        app.register_error_handler(kind, explain)

    @app.errorhandler(HTTPException)
    def explain_http(error: HTTPException) -> tuple[Response, int]:
        response = jsonify(error=error.description)
        if error.code == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response, error.code or 500

    app.after_request(trim_static)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.endpoint != "static":
            response.headers["Cache-Control"] = "no-store"
        return response

    return app
