"""Results as a spreadsheet takes them: a row for each player of each game."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from companion.referee.plain import Json

_COLUMNS = ("number", "started", "game", "state", "turns", "colour", "name", "score", "won")


def results_csv(summaries: Iterable[Json]) -> Iterator[str]:
    yield "\ufeff" + _line(_COLUMNS)  # Without the mark, Excel takes UTF-8 for Windows-1252.
    for summary in summaries:
        for player in summary["players"]:
            row = {**summary, **player, "name": _as_text(player["name"]), "won": int(player["won"])}
            yield _line(row[column] for column in _COLUMNS)


def _as_text(name: str) -> str:
    """A spreadsheet would run "=1+1" as a formula, and make a number of "007", but for an apostrophe before it."""
    first = unicodedata.normalize("NFKC", name).lstrip()[:1]
    return f"'{name}" if first in tuple("=+-@") or first.isdigit() else name


def _line(cells: Iterable[object]) -> str:
    # Texts are always quoted: where the semicolon separates columns, it would otherwise split a name.
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
