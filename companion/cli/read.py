from pathlib import Path

import click

from companion.cli import options
from companion.cli.output import no_board, say
from companion.files.pictures import read_picture, read_reduced, write_picture
from companion.games.registry import make_game, make_games
from companion.referee.plain import BadInput
from companion.table.photos import read_any, read_in_full, rescaled_labels
from companion.vision.observation import NoBoard
from companion.vision.overlay import draw_overlay


@click.command("read")
@click.argument("photo", type=options.PATH)
@click.option("--overlay", type=options.PATH, metavar="OUT.png", help="Draw what was found over the photo.")
@options.game
@options.data
@options.as_json
def command(photo: Path, overlay: Path | None, game: str | None, data: Path | None, as_json: bool) -> None:
    """Say what is on the table in one picture."""
    reduced, named = read_reduced(photo), make_game(game, data) if game else None
    if overlay and overlay.resolve() == photo.resolve():
        raise BadInput("The overlay would replace the photo; give it another name.")
    try:
        seen, reading = (named, read_in_full(named, reduced)) if named else read_any(make_games(data).values(), reduced)
    except NoBoard as fault:
        no_board(photo, named, str(fault))
    if overlay:
        picture = reduced.picture if reduced.factor == 1 else read_picture(photo)
        labels = rescaled_labels(reading.labels, picture.shape[1] / reduced.size[0])
        write_picture(overlay, draw_overlay(picture, labels))
    say(as_json, {"game": seen.name, **reading.found}, reading.text)
