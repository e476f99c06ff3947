"""What `check` and `hint` share: going through a file of written games."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from companion.cli.options import house_rules
from companion.cli.output import say
from companion.files.records import read_records
from companion.games.kit import Game
from companion.games.registry import DEFAULT_GAME, make_games
from companion.referee.match import IllegalTurn, Match
from companion.referee.plain import Json
from companion.table.written import game_named, located, referee_record, rule_remarks

Report = Callable[[Game[Any], Match[Any]], tuple[Json, str]]


def report_each(path: Path, game: str | None, rules: str | None, data: Path | None, as_json: bool, on: Report) -> None:
    """Prints a line for each game: its first foul, or else the report. `game` and `rules` fill in for the record."""
    games, fouls = make_games(data), False
    for number, written in enumerate(read_records(path), 1):
        with located(written.where):
            record = {"game": game or DEFAULT_GAME, **written.record}
            played = game_named(games, record["game"])
            record = house_rules(played, rules) | record
            remarks = rule_remarks(played, record)
            try:
                found, text = on(*referee_record(games, record))
            except IllegalTurn as foul:
                found = {"legal": False, "move": foul.number, "reason": foul.reason, "text": str(foul)}
                text, fouls = f"Foul ({foul.reason}). {foul}", True
        say(as_json, found | ({"warnings": remarks} if remarks else {}), " ".join((f"Game {number}: {text}", *remarks)))
    if fouls:
        raise click.exceptions.Exit(1)
