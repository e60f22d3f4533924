"""Templates, scripts and styles are laid out and commented for readers. A phone is sent none of that."""

import re

import jinja2.ext
from flask import Response, request

_INDENT = re.compile(r"^ +", re.MULTILINE)
# Only a comment that has its lines to itself, which cannot be part of anything else.
_COMMENT = re.compile(r"^(//[^\n]*|/\*((?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)


class Unindented(jinja2.ext.Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENT.sub("", source)


def trim_static(response: Response) -> Response:
    """Each line keeps its number, so that a browser's error still points at the source."""
    is_code = response.mimetype in ("text/javascript", "text/css")
    if is_code and response.status_code == 200 and "/vendor/" not in request.path:
        response.direct_passthrough = False
        source = _INDENT.sub("", response.get_data(as_text=True))
        response.set_data(_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source))
    return response
