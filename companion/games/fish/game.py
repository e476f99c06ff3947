"""Hey, That's My Fish! as the table knows it. The parts that need OpenCV are loaded when first asked for."""

from __future__ import annotations

import random
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.games.fish.record import FishRules
from companion.games.fish.rules.board import BOX, STANDARD_ROWS
from companion.games.fish.rules.position import PENGUINS, PRESETS, Position
from companion.games.fish.view import view
from companion.games.kit import Option
from companion.referee.plain import Header, Json
from companion.referee.words import Text, tr

if TYPE_CHECKING:
    from companion.referee.coach import Coach
    from companion.referee.verdict import Judge
    from companion.simulation.scene import Scene
    from companion.vision.observation import Photo, Reader
    from hardware.camera import Picture

_CALL_WORDS = {
    "place": "{player} places a penguin.",
    "move": "{player} moves.",
    "scoop": "{player} scoops up a floe.",
    "retire": "{player} cannot move any more.",
}


def _by_the_preset(key: str, label: Text, on: Text, off: Text) -> Option:
    implied = tuple(({"rules": name}, getattr(switches, key)) for name, switches in PRESETS.items())
    return Option(key, label, ((None, tr("As the rules above")), (True, on), (False, off)), implied=implied)


class Fish:
    name = "fish"
    title = tr("Hey, That's My Fish!")
    seats = range(min(PENGUINS), max(PENGUINS) + 1)
    options: tuple[Option, ...] = (
        Option("rules", tr("Rules"), (("casual", tr("Casual")), ("printed", tr("As printed")))),
        _by_the_preset("place_on_one_fish", tr("Penguins start"), tr("On one fish"), tr("On any tile")),
        _by_the_preset("tiles_break_ties", tr("With equal fish"), tr("Most tiles wins"), tr("Both win")),
        Option(
            "collect_last_tiles",
            tr("Tiles under retiring penguins"),
            ((None, tr("Count")), (False, tr("Do not count"))),
        ),
    )
    static = Path(__file__).parent / "static"
    rules = FishRules()
    call_words = _CALL_WORDS

    def deal(self, header: Header, seed: int) -> Header:
        if "board" in header:
            return header
        tiles = [str(fish) for fish, count in BOX.items() for _ in range(count)]
        random.Random(seed).shuffle(tiles)
        rows = [" " * (length % 2) + " ".join(tiles.pop() for _ in range(length)) for length in STANDARD_ROWS]
        return {**header, "board": rows}

    def view(self, position: Position) -> Json:
        return view(position)

    def read(self, picture: Picture) -> Photo:
        from companion.games.fish.recognition.photo import read

        return read(picture)

    def reader(self) -> Reader[Position, Any]:
        from companion.games.fish.recognition.reader import Reader

        return Reader()

    def judge(self) -> Judge[Position, Any]:
        from companion.games.fish.judging.model import FishModel
        from companion.referee import judge

        return judge.Judge(FishModel())

    def coach(self) -> Coach[Position]:
        from companion.games.fish.coach.hints import Coach

        return Coach()

    def scene(self, header: Header, players: int, seed: int) -> Scene:
        from companion.games.fish.scene import Scene

        return Scene(self.deal(header, seed), players, seed)
