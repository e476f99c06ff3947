"""One game as the archive holds it: its record, and beside that what lists and standings need."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from companion.files.documents import compact
from companion.games.kit import Game
from companion.referee.match import Match
from companion.referee.plain import Json
from companion.referee.shapes import Colour, checked
from companion.referee.words import tr
from companion.table.commands import Name
from companion.table.names import name_of
from companion.table.written import SEATS_OPEN, record_of, referee_record


def _moment(text: object) -> str | None:
    try:
        return text if text is None else datetime.fromisoformat(str(text).strip()).isoformat(timespec="seconds")
    except ValueError:
        raise ValueError("write it as 2026-12-24T18:30") from None


class _About(BaseModel):
    names: dict[Colour, Name] = Field(default={}, max_length=16)
    started: Annotated[str | None, BeforeValidator(_moment)] = None


@dataclass(frozen=True)
class StoredGame:
    game: Game[Any]
    match: Match[Any]
    names: Mapping[str, str]
    started: str | None
    ended: str | None = None
    id: object = None
    """Ours are 32 hexadecimal digits. Another program's is kept as it came."""

    @classmethod
    def read(cls, games: Mapping[str, Game[Any]], record: Json) -> StoredGame:
        """Raises IllegalTurn or BadInput."""
        about = checked(_About, record, "the record")
        game, match = referee_record(games, record)
        header = {
            key: value for key, value in match.header.items() if key not in ("names", "started", "id", SEATS_OPEN)
        }
        ended = None
        with suppress(ValueError):  # Then it is another program's, and is kept like any unknown key.
            ended = _moment(header.get("ended"))
            header.pop("ended", None)
        stored = cls(game, replace(match, header=header), about.names, about.started, ended)
        return replace(stored, id=_digest(stored.record()) if record.get("id") in (None, "") else record["id"])

    def record(self) -> Json:
        players = self.match.position.players
        about = {
            "id": self.id,
            "started": self.started,
            "ended": self.ended if self.match.over else None,
            "names": {colour: self.names[colour] for colour in players if self.names.get(colour)},
        }
        said = {key: value for key, value in about.items() if value not in (None, {})}
        return {"game": self.game.name, **said, **record_of(self.game, self.match)}

    def remarks(self) -> list[str]:
        """Warnings for `ended` and `seconds` where they are in another program's format."""
        return [
            tr('"{key}" is not in the form that the manual gives, so it is kept but not used.', key=key)
            for key in ("ended", "seconds")
            if self.match.header.get(key) is not None
        ]

    def row(self) -> Json:
        match, position, record = self.match, self.match.position, self.record()
        scores, winners = position.scores, position.winners
        players = [
            {"colour": colour, "name": name_of(colour, self.names), "score": scores[colour], "won": colour in winners}
            for colour in position.players
        ]
        # An id that was derived from the record must not change the record's fingerprint.
        bare = _digest({key: value for key, value in record.items() if key != "id"})
        return {
            "game": self.game.name,
            "started": self.started,
            "state": "abandoned" if match.closed == "abandoned" else "ended" if match.over else "unfinished",
            "turns": len(match.turns),
            "corrected": sum(turn.corrected for turn in match.turns),
            "players": compact(players),
            "fingerprint": bare if bare == self.id else _digest(record),
            "record": compact(record),
            "id": self.id if isinstance(self.id, str) else compact(self.id),
            "corrections": compact([vars(each) for each in match.corrections]),
        }


def _digest(record: Json) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:32]


def put_row(connection: sqlite3.Connection, row: Json, number: int | None = None) -> int:
    """Adds a game, or replaces the one with that number. Gives its number."""
    columns, values = ", ".join(row), ", ".join(f":{column}" for column in row)
    statement = f"""INSERT INTO games (number, {columns}) VALUES (:number, {values})
        ON CONFLICT (number) DO UPDATE SET ({columns}) = ({values})"""
    added = connection.execute(statement, {"number": number, **row}).lastrowid
    assert added is not None
    return number or added
