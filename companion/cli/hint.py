from pathlib import Path
from typing import Any

import click

from companion.cli import options
from companion.cli.records import report_each
from companion.files.documents import compact
from companion.games.kit import Game, coached
from companion.referee.match import Match
from companion.referee.plain import BadInput, Json

_MAX_SECONDS = 600


@click.command("hint")
@click.argument("record", type=options.PATH)
@click.option("--seconds", default=1.0, show_default=True, help="How long to think about each game.")
@click.option("--tile", help='The tile in hand, in a game that has one.  [default: the record\'s "tile"]')
@options.game
@options.rules
@options.data
@options.as_json
def command(
    record: Path,
    seconds: float,
    tile: str | None,
    game: str | None,
    rules: str | None,
    data: Path | None,
    as_json: bool,
) -> None:
    """Give the coach's move in each written game.

    RECORD is as for "check".
    """
    if not 0 < seconds <= _MAX_SECONDS:
        raise BadInput(f"--seconds must be above 0 and at most {_MAX_SECONDS}.")
    given = {"tile": tile} if tile else {}
    report_each(record, game, rules, data, as_json, lambda game, match: _hint(game, match, seconds, given))


def _hint(game: Game[Any], match: Match[Any], seconds: float, given: Json) -> tuple[Json, str]:
    # The position after the last turn: a record that does not say "finished" may have had its final scoring.
    hint = coached(game).coach().hint(match.after(len(match.turns)), seconds, {**match.header, **given})
    if hint is None:
        return {"move": None, "exact": True}, "The game is over."
    move = hint.entry if isinstance(hint.entry, str) else compact(hint.entry)
    found = {"move": hint.entry, "exact": hint.exact, "reason": hint.reason}
    return found, f"{move}{' (proved best)' if hint.exact else ''}. {hint.reason}"
