import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
import cv2

from companion.cli import options
from companion.cli.output import no_board, say_call, when
from companion.files.recordings import open_recording
from companion.files.zipped import unzipped
from companion.games.kit import Game
from companion.games.registry import make_game, make_games
from companion.referee.match import Match
from companion.referee.plain import BadInput, Illegal, Json
from companion.table.finding import game_in_recording
from companion.table.recording import read_about
from companion.table.replay import replay
from companion.table.written import game_named, located, referee_record
from companion.vision.observation import NoBoard


@click.command("replay")
@click.argument("source", type=options.PATH, metavar="FILM_OR_FOLDER")
@options.game
@options.rules
@options.data
@options.as_json
def command(source: Path, game: str | None, rules: str | None, data: Path | None, as_json: bool) -> None:
    """Referee a film, a folder of pictures or a saved report, as fast as it can.

    Nothing is stored. Where the referee would ask, it goes on with its best guess.
    """
    cv2.setNumThreads(1)  # The work on one frame is too small to gain from more threads.
    opened = click.get_current_context().with_resource(unzipped(source))
    known, house_rules, start = _as_recorded(opened, game, data)
    if known is None:
        with closing(open_recording(opened)) as recording:
            known = game_in_recording(make_games(data), recording)
    chosen = known or make_game(None, data)  # No game was seen: the default one reports what is wrong with the view.
    house_rules |= options.house_rules(chosen, rules)
    try:
        with closing(open_recording(opened)) as recording, _progress(recording.length) as (advance, clear):

            def complain(problem: str, t: float) -> None:
                clear()
                click.echo(f"{when(t)}  {problem}", err=True)

            for call, t in replay(recording, chosen, house_rules, advance, complain, start):
                clear()
                say_call(as_json, chosen, call, t)
    except NoBoard as fault:
        no_board(source, known, str(fault))


def _as_recorded(source: Path, game: str | None, data: Path | None) -> tuple[Game[Any] | None, Json, Match[Any] | None]:
    """A folder from `run --record` says what was played in it, and a report how the game stood at its start."""
    about = read_about(source)
    if about is None or game not in (None, about["game"]):
        return make_game(game, data) if game else None, {}, None
    with located(str(source)):
        chosen, start = game_named(make_games(data), about["game"]), about.get("start")
        try:
            match = referee_record({chosen.name: chosen}, start)[1] if isinstance(start, dict) else None
        except Illegal as foul:
            raise BadInput(f"The game at its start breaks the rules. {foul}") from None
        return chosen, about["house_rules"], match


@contextmanager
def _progress(frames: int | None) -> Iterator[tuple[Callable[[], object], Callable[[], object]]]:
    """How to advance the bar, and how to clear it before printing a line. There is a bar only on a terminal."""
    if not sys.stderr.isatty():
        yield (lambda: None), (lambda: None)
        return
    from tqdm import tqdm

    # A serial console reports no size, and tqdm would then draw nothing.
    columns, rows = os.get_terminal_size(sys.stderr.fileno())
    with tqdm(total=frames, unit=" frames", leave=False, ncols=(columns or 80) - 1, nrows=rows or 24) as bar:
        yield bar.update, bar.clear
