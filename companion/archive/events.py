"""The log's events as JSON."""

from typing import Any

from companion.referee.log import Amend, Close, Corrected, Edit, Event, Open, Play, Reverted, TakeBack, Timed
from companion.referee.match import Match
from companion.referee.plain import Json

_KINDS: dict[str, type[Event]] = {
    "open": Open,
    "edit": Edit,
    "play": Play,
    "takeback": TakeBack,
    "amend": Amend,
    "close": Close,
    "timed": Timed,
    "corrected": Corrected,
    "reverted": Reverted,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def write_event(event: Event) -> Json:
    fields = {"header": dict(event.header)} if isinstance(event, Open | Edit) else vars(event)
    return {"event": _NAMES[type(event)], **fields}


def read_event(written: Json) -> Event:
    return _KINDS[written["event"]](**{key: value for key, value in written.items() if key != "event"})


def shortest_log(match: Match[Any]) -> list[Event]:
    """The events that lead straight to a match."""
    return [Open(match.header), *match.plays, *([Close(match.closed)] if match.closed else []), *match.corrections]
