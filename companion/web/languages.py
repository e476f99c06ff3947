"""Which language a request is answered in."""

import json
from functools import cache, reduce
from typing import Any

from flask import Response, request
from flask.json.provider import DefaultJSONProvider

from companion.languages.catalogue import CODES, Catalogue, language, own_names
from companion.languages.translating import translated
from companion.referee.slots import WithSlots
from companion.referee.words import ENGLISH, Language

_KEY_BASE, _KEYS = 65599, 999_999_937
_COOKIE = "lang"
_COOKIE_SECONDS = 400 * 24 * 3600


def asked_language() -> Language | None:
    """By `?lang=` alone, so that programs get English whatever their headers say. English stands in for one we lack."""
    wish = request.args.get("lang")
    if not wish:
        return None
    return (_with_slots if request.args.get("parts") == "1" else language)(_nearest(wish) or ENGLISH.code)


@cache
def _with_slots(code: str) -> Language:
    return WithSlots(language(code))


def chosen_code() -> str | None:
    """The language that was chosen for this phone's page, if any."""
    return _nearest(request.args.get("lang", request.cookies.get(_COOKIE, "")))


def page_language() -> Language:
    """The choice, or else the first of the phone's own languages that we have."""
    own = (_nearest(wish) for wish, quality in request.accept_languages if quality)
    return language(chosen_code() or next(filter(None, own), ENGLISH.code))


def keep_choice(response: Response) -> None:
    """The server sets the cookie, because Safari drops a script's after a week."""
    if "lang" in request.args:
        code = chosen_code()
        response.set_cookie(_COOKIE, code or "", max_age=_COOKIE_SECONDS if code else 0, samesite="Lax", httponly=True)


@cache
def page_script(code: str) -> bytes:
    catalogue = language(code)
    words = catalogue.for_the_page() if isinstance(catalogue, Catalogue) else {}
    words["messages"] = {short_key(english): forms for english, forms in words.get("messages", {}).items()}
    content = json.dumps(words | {"languages": own_names()}, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.catalogue = {content};\n".encode()


def short_key(english: str) -> int:
    """A hash that `words.js` computes too. English keys would make up a third of the catalogue."""
    return reduce(lambda key, letter: (key * _KEY_BASE + ord(letter)) % _KEYS, english, 0)


class TranslatingJson(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> Response:
        if asked := asked_language():
            args, kwargs = translated(args, asked), translated(kwargs, asked)
        response = super().response(*args, **kwargs)
        assert isinstance(response, Response)
        return response


def _nearest(wish: str) -> str | None:
    """`de-AT` gives `de`."""
    wish = wish.strip().lower().replace("-", "_")
    return next((code for whole in (wish, wish.partition("_")[0]) for code in CODES if code.lower() == whole), None)
