"""Results as a spreadsheet takes them: a row for each player of each game."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from companion.referee.plain import BadInput, Json
from companion.referee.words import tr

_COLUMNS = (
    "number",
    "started",
    "game",
    "state",
    "turns",
    "colour",
    "name",
    "score",
    "won",
    "expansions",
    "duration",
    "joined",
    "doubted",
)
_DECIMAL_COMMA = ("de", "es", "fr")
"""Languages in which Excel expects semicolons between columns."""
_HEADING = re.compile(rb"\W*number\W+started\W+game\W+state\W")


def results_csv(summaries: Iterable[Json], language: str | None = None) -> Iterator[str]:
    between = ";" if language in _DECIMAL_COMMA else ","
    yield "\ufeff" + _line(_COLUMNS, between)  # Without the mark, Excel takes UTF-8 for Windows-1252.
    for summary in summaries:
        about = {
            "expansions": _as_text(" ".join(map(str, summary["expansions"]))),
            "duration": summary["duration"] and round(summary["duration"] / 60),
            "joined": int(summary["joined"]),
            "doubted": int(bool(summary["doubts"] or summary["points_missing"])),
        }
        for player in summary["players"]:
            row = {**summary, **about, **player, "name": _as_text(player["name"]), "won": int(player["won"])}
            yield _line((row[column] for column in _COLUMNS), between)


def refuse_results(start: bytes, name: str) -> None:
    """People take either export for their backup."""
    if _HEADING.match(start[:200].replace(b"\0", b"")):
        raise BadInput(
            tr(
                "{file} holds the results for a spreadsheet, not the game records. "
                "Import the file that ends in .jsonl, from exporting all game records.",
                file=name,
            )
        )


def duration(started: Any, ended: Any, seconds: Any) -> int | None:
    """The seconds that the turns took, or in a game that was not timed, those from its start to its end."""
    with suppress(TypeError, OverflowError):
        return int(sum(seconds) + 0.5)
    with suppress(TypeError, ValueError, OverflowError, OSError):
        if (span := datetime.fromisoformat(ended).timestamp() - datetime.fromisoformat(started).timestamp()) >= 0:
            return round(span)
    return None


def _as_text(name: str) -> str:
    """A spreadsheet would run "=1+1" as a formula, and make a number of "007", but for an apostrophe before it."""
    first = unicodedata.normalize("NFKC", name).lstrip()[:1]
    return f"'{name}" if first in tuple("=+-@") or first.isdigit() else name


def _line(cells: Iterable[object], between: str) -> str:
    # Texts are always quoted: where the semicolon separates columns, it would otherwise split a name.
    line = io.StringIO()
    csv.writer(line, delimiter=between, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
