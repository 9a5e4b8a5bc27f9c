"""The web server, and who may use it: only a browser on this computer that has the token."""

import logging
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from jinja2 import StrictUndefined
from waitress.server import BaseWSGIServer, create_server
from werkzeug import Request, Response
from werkzeug.utils import redirect

from dendrograder.reports.app import views
from dendrograder.reports.app.updater import Updater
from dendrograder.reports.app.workspace import MarkingWorkspace
from dendrograder.reports.pages import FILTERS
from dendrolab.errors import UserError

_HEADERS = {
    # Feedback is styled by attributes, so that it looks the same in a notebook and on Gradescope.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "style-src-attr 'unsafe-inline'; img-src data:; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(workspace: MarkingWorkspace, updater: Updater | None) -> Flask:
    app = Flask(__package__ or __name__, root_path=str(Path(__file__).parent))
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(FILTERS)
    app.config.update(MAX_FORM_MEMORY_SIZE=2**21, MAX_CONTENT_LENGTH=2**21)
    app.extensions["marking"] = views.Session(workspace, updater)
    app.register_blueprint(views.pages)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return app


class Gate:
    """Serves the app under /TOKEN/. A cookie would also go to every other port of this computer."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self.token = secrets.token_urlsafe(24)
        # Others can read a browser's command line, so the address given there works only once.
        self.launch_token = secrets.token_urlsafe(24)

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        request = Request(environ)
        token, _, rest = environ["PATH_INFO"].lstrip("/").partition("/")
        if not _is_local(request):
            answer = Response("Only this app's own pages may ask that.", 403, _HEADERS)
        elif _matches(token, self.launch_token):
            self.launch_token = secrets.token_urlsafe(24)
            answer = redirect(f"/{self.token}/")
        elif _matches(token, self.token):
            environ.update(SCRIPT_NAME=f"/{token}", PATH_INFO=f"/{rest}")
            return self._app(environ, start_response)
        else:
            answer = Response("Open the address that `dendrograder mark` printed.", 403, _HEADERS)
        return answer(environ, start_response)


def _is_local(request: Request) -> bool:
    """Any port will do, so that an SSH tunnel works."""
    own = f"http://{request.host}"
    origin = request.origin or (own if request.method in ("GET", "HEAD") else None)
    return urlsplit(own).hostname in ("127.0.0.1", "localhost") and origin == own


def _matches(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(), token.encode())


def listen(gate: Gate, port: int) -> BaseWSGIServer:
    """One thread answers every request, so the workspace needs no lock."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(gate, host="127.0.0.1", port=port, threads=1)
    except OSError as error:
        raise UserError(f"Cannot listen on port {port}: {error.strerror}.") from None
    assert isinstance(server, BaseWSGIServer)
    return server
