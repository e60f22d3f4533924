"""The Flask app."""

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from coinbowl.runtime.commands import Malformed, Refused
from coinbowl.storage.trouble import Trouble
from coinbowl_web.api import api
from coinbowl_web.doctor import doctor
from coinbowl_web.service import Service
from coinbowl_web.site import site
from coinbowl_web.streams import Streams

STATUSES = {Malformed: 400, Refused: 409, Trouble: 503}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
        "form-action 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(service: Service, streams: Streams) -> Flask:
    app = Flask(__name__)
    app.register_blueprint(api(service, streams))
    app.register_blueprint(doctor(service))
    app.register_blueprint(site(service, streams))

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

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.endpoint != "static":
            response.headers["Cache-Control"] = "no-store"
        return response

    return app
