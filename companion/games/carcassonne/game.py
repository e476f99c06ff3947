"""Carcassonne as the table knows it. The parts that need OpenCV are loaded when first asked for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.games.carcassonne.coach.hints import Coach
from companion.games.carcassonne.questions import answer
from companion.games.carcassonne.recognition.own_tiles import OwnTiles
from companion.games.carcassonne.record import CarcassonneRules
from companion.games.carcassonne.rules.box import JOINED_SETS
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.seating import SEATS
from companion.games.carcassonne.rules.setup import EXPANSIONS, RIVER_2
from companion.games.carcassonne.view import unaided, view
from companion.games.kit import Option
from companion.referee.plain import Header, Json
from companion.referee.words import tr

if TYPE_CHECKING:
    from companion.referee.verdict import Judge
    from companion.simulation.scene import Scene
    from companion.vision.observation import Photo, Reader
    from hardware.camera import Picture

_EDITIONS = (
    (None, tr("2014 with the Abbot, else old art")),
    ("old", tr("From before 2014")),
    ("2014", tr("From 2014 to 2020")),
    ("2021", tr("From 2021 or later")),
)
_USUAL_EDITIONS: tuple[tuple[Header, str], ...] = (({"expansions": "abbot"}, "2014"), ({}, "old"))
_HERD = ((None, tr("Its field scores 4 a city")), (False, tr("It adds nothing")))
_CALL_WORDS = {"move": "{player} lays {tile}.", "meeple": "{player} puts a meeple on a {on}."}


class Carcassonne:
    name = "carcassonne"
    title = tr("Carcassonne")
    seats = SEATS
    static = Path(__file__).parent / "static"
    rules = CarcassonneRules()
    call_words = _CALL_WORDS

    def __init__(self, data: Path | None = None) -> None:
        """`data` is the folder for the players' own tiles; with None, nothing is stored."""
        self._data = data
        self._own = OwnTiles(data)

    @property
    def options(self) -> tuple[Option, ...]:
        options = [
            Option("expansions", tr("Expansions"), tuple(EXPANSIONS.items()), several=True),
            Option("farmers", tr("Farmers"), ((None, tr("With farmers")), (False, tr("Without, for beginners")))),
            Option("edition", tr("Your box"), _EDITIONS, implied=_USUAL_EDITIONS),
            Option("herd", tr("The River II's pig herd"), _HERD, needs={"expansions": RIVER_2}),
        ]
        own = [each for each in self._own.read().sets.values() if each and each.name not in JOINED_SETS]
        if rivers := [(each.name, each.title) for each in own if all(tile.river for tile in each.tiles)]:
            values = ((None, tr("The River's own")), *rivers)
            options.append(Option("river_set", tr("River tiles"), values, needs={"expansions": "river"}))
        if own:
            options.append(Option("sets", tr("Your tile sets"), tuple((each.name, each.title) for each in own), True))
        return tuple(options)

    def view(self, position: Position) -> Json:
        own = self._own.read()
        return view(position, own.sets, own.trouble)

    def ask(self, position: Position | None, question: Json) -> Json:
        return answer(position, question, self._own.read().sets)

    def unaided(self, shown: Json, question: Json | None) -> Json:
        return unaided(shown, question)

    def teach(self, lesson: Json, picture: Picture | None) -> Json:
        """A tile for the box, by its description, or else how a tile looks to the camera."""
        if "add" in lesson or "remove" in lesson:
            return self._own.change(lesson)
        from companion.games.carcassonne.recognition.teaching import teach

        return teach(lesson, picture, self._data, self._own)

    def read(self, picture: Picture) -> Photo:
        from companion.games.carcassonne.recognition.photo import read

        return read(picture, self._data)

    def reader(self) -> Reader[Position, Any]:
        from companion.games.carcassonne.recognition.reader import Reader

        return Reader(self._data)

    def judge(self) -> Judge[Position, Any]:
        from companion.games.carcassonne.judging.model import CarcassonneModel
        from companion.referee import judge

        return judge.Judge(CarcassonneModel())

    def coach(self) -> Coach:
        return Coach()

    def scene(self, header: Header, players: int, seed: int) -> Scene:
        from companion.games.carcassonne.scene import Scene

        return Scene(header, players, seed)
