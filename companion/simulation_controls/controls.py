"""The simulation's commands and its panel."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated, Any, TypeAlias

import numpy as np
from pydantic import Field, FiniteFloat, StrictBool

from companion.games.kit import Game, simulated
from companion.referee.plain import BadInput, Header, Illegal, Json, Point
from companion.referee.shapes import Colour, check_distinct
from companion.referee.words import listed, tr
from companion.simulation import mishaps
from companion.simulation.audience import Page
from companion.simulation.by_hand import Visitor
from companion.simulation.camera import VirtualCamera
from companion.simulation.lens import Floats, Lens
from companion.simulation.light import DAYLIGHT, LAMPLIGHT
from companion.simulation.scene import Scene
from companion.simulation_controls.leds import Lights, VirtualLeds
from companion.table.commands import Command
from companion.table.port import TablePort
from companion.table.status import Status
from companion.table.switches import check_switches, without_nulls
from companion.table.written import check_seats, game_named

PixelMap: TypeAlias = Callable[[Floats], Floats]
SPEEDS = (0.5, 1, 2, 4)
_MOST_WISHES = 20
_DIM, _BRIGHT = (0.5, LAMPLIGHT), (0.93, DAYLIGHT)
_PANEL = "simulation"
_RESTARTED = tr("The simulation was restarted, which lays a new table. The unfinished game is in History.")


class Drag(Command):
    """From one pixel of the camera's picture to another."""

    start: tuple[FiniteFloat, FiniteFloat]
    end: tuple[FiniteFloat, FiniteFloat]


class TurnPiece(Command):
    at: tuple[FiniteFloat, FiniteFloat]


class LayTable(Command):
    """A new game with these people at the table, and these switches changed in the house rules."""

    game: str
    players: list[Colour]
    rules: dict[str, Any] = Field(default_factory=dict)


class Adjust(Command):
    """Whatever is left out stays as it is."""

    speed: Annotated[float, Field(ge=min(SPEEDS), le=max(SPEEDS))] | None = None
    dim: StrictBool | None = None
    playing: StrictBool | None = None
    grid: StrictBool | None = None
    person: Colour | None = None


def attach(
    table: TablePort,
    players: int,
    seed: int,
    lights: Lights | None = None,
    to_camera: PixelMap = lambda pixels: pixels,
    interrupted: bool = False,
    set_led_count: Callable[[int], None] | None = None,
) -> VirtualCamera:
    """The camera for a table that is to watch a simulation.

    `lights` gives the colours of the LEDs round the game. Where the picture is corrected on its way to the table,
    `to_camera` takes pixels of the corrected picture, n by 2, back to the camera's own.
    `interrupted` says that a restart has cut a game short. With `set_led_count`, a grid can take the LEDs' place.
    """
    table.warn(_PANEL, _RESTARTED if interrupted else None)
    return Controls(table, players, seed, VirtualLeds(lights, set_led_count), to_camera).camera


class Controls:
    """Commands arrive on the table's thread, and reach the scene through `VirtualCamera.soon`."""

    def __init__(self, table: TablePort, players: int, seed: int, leds: VirtualLeds, to_camera: PixelMap) -> None:
        self._table, self._players, self._seed, self._leds = table, players, seed, leds
        self._to_camera = to_camera
        self._epoch = table.current.epoch
        self._dim, self._playing, self._note = False, True, ""
        self._person: str | None = None
        self._chosen: LayTable | None = None
        self._lenses = {name: _lens(fields) for name, fields in (table.recalled(_PANEL) or {}).items()}
        self.camera = VirtualCamera(self._new_scene(table.current.game, table.status.house_rules))
        self._visitor = Visitor(self.camera.scene, self._tell)
        table.offer("sim-drag", Drag, lambda command: self._wish(command.start, command.end))
        table.offer("sim-turn", TurnPiece, lambda command: self._wish(command.at, None))
        table.offer("sim-bump", Command, lambda command: self.camera.soon(self._bump))
        table.offer("sim-new", LayTable, self._lay_table)
        table.offer("sim-hint", Command, lambda _: table.send({"command": "hint", **self.camera.scene.in_hand}))
        table.offer("sim-set", Adjust, self._adjust)
        table.listen(self._follow)
        self._apply()

    def _lay_table(self, command: LayTable) -> None:
        game = game_named(self._table.games, command.game)
        simulated(game)
        check_seats(game, len(command.players))
        check_distinct(command.players)
        check_switches(game, command.rules)  # First, so that bad rules do not cost the game under way.
        self._chosen, self._players = command.model_copy(update={"game": game.name}), len(command.players)
        self._table.send({"command": "new", "game": game.name})
        self._table.send({"command": "rules", "rules": command.rules})

    def _new_scene(self, game: Game[Any], header: Header) -> Scene:
        seats = min(max(self._players, min(game.seats)), max(game.seats))
        scene = simulated(game).scene({**header, "game": game.name}, seats, self._seed)
        self._seed += 1
        self._hang_camera(game.name, scene)
        if scene.house_rules:  # This may be the vision thread, which must not wait for the table.
            self._table.submit(lambda: self._table.send({"command": "rules", "rules": scene.house_rules}))
        scene.audience.page = self._page
        self._leds.lay(scene)
        return scene

    def _hang_camera(self, game: str, scene: Scene) -> None:
        """Keeps one camera position for each game, so that a calibration still fits the next scene."""
        scene.stage.mounted = scene.stage.optics.lens = self._lenses.setdefault(game, scene.stage.mounted)
        self._table.remember(_PANEL, {name: asdict(lens) for name, lens in self._lenses.items()})

    def _follow(self, status: Status) -> None:
        """Lays a new scene whenever a new game is started."""
        self._follow_leds(status)
        epoch, game, _ = self._table.current
        if epoch != self._epoch or status.phase == "over":
            self._table.warn(_PANEL, None)
        if epoch == self._epoch:
            return
        self._epoch, header = epoch, dict(status.house_rules)
        if self._chosen and self._chosen.game == game.name:
            # The chosen rules reach the house rules only after the new game has begun.
            header |= {**self._chosen.rules, "players": self._chosen.players}
            self._chosen.rules = {}
        self.camera.soon(lambda: self._change_table(game, without_nulls(header)))

    def _follow_leds(self, status: Status) -> None:
        """Maps a newly laid grid of LEDs without being asked."""
        if self._leds.laid != self._leds.count:
            self.camera.soon(self._lay_leds)
        elif self._leds.unmapped and status.camera.state == "clear" and status.board and not _is_calibrating(status):
            self._leds.unmapped = False
            self._table.send({"command": "map-leds"})

    def _lay_leds(self) -> None:
        self._leds.lay(self.camera.scene)

    def _change_table(self, game: Game[Any], header: Header) -> None:
        self.camera.show(self._new_scene(game, header))
        self._visitor, self._note = Visitor(self.camera.scene, self._tell), ""
        if self._person not in self.camera.scene.colours:
            self._person = None
        self._apply()

    def _page(self) -> Page:
        status = self._table.status
        coach = status.panels.get("coach", {})
        computers = dict.fromkeys(coach.get("computers", ()))
        if move := coach.get("move"):
            computers[move["player"]] = move["entry"]
        calibrating = _is_calibrating(status) or (self._leds.unmapped and status.board is not None)
        all_well = ("accepted", "over") if status.turns else ("waiting", "over")
        return Page(
            status.header,
            tuple(turn.entry for turn in status.turns),
            dict(zip(status.camera.cells, self._own_pixels(*status.camera.cells.values()), strict=True)),
            objects=status.verdict.kind not in all_well,
            blind=status.camera.state != "clear" and bool(status.turns),
            over=status.phase == "over",
            paused=status.paused or status.by_taps or calibrating,
            computers=computers,
        )

    def _own_pixels(self, *pixels: Point) -> list[Point]:
        return [(x, y) for x, y in self._to_camera(np.array(pixels, float)).tolist()] if pixels else []

    def _wish(self, start: Point, end: Point | None) -> None:
        width, height = self._table.status.camera.size or self.camera.scene.stage.mounted.size
        if not all(0 <= x <= width and 0 <= y <= height for x, y in (start, end or start)):
            raise BadInput(f"Pieces stay within the camera's picture, which is {width} by {height} pixels.")
        if self._visitor.waiting + self.camera.jobs >= _MOST_WISHES:
            raise Illegal("too-fast", tr("The hand on the table has not caught up yet."))
        own_start, own_end = self._own_pixels(start, end or start)
        self.camera.soon(lambda: self._visitor.wish(own_start, end and own_end))

    def _bump(self) -> None:
        self.camera.scene.stage.begin(mishaps.bump(self.camera.scene.stage))

    def _adjust(self, command: Adjust) -> None:
        colours = self.camera.scene.colours
        if command.person not in (None, *colours):
            raise BadInput(f"The players at this table are {listed(list(colours))}.")
        if command.grid is not None and command.grid != self._leds.grid_wanted:
            if command.grid and not self._leds.has_grid_for(self.camera.scene):
                raise BadInput(tr("This game has no LED grid."))
            if _is_calibrating(self._table.status):
                raise BadInput(tr("The lights are being calibrated; wait for that to finish."))
            self._leds.grid_wanted = command.grid
            self.camera.soon(self._lay_leds)
        if "person" in command.model_fields_set:
            self._person = command.person
            self.camera.soon(self._leave_seat)
        self.camera.speed = command.speed or self.camera.speed
        self._dim = self._dim if command.dim is None else command.dim
        self._playing = self._playing if command.playing is None else command.playing
        self.camera.soon(self._apply)
        self._table.warn(_PANEL, None)
        self._post()

    def _leave_seat(self) -> None:
        self.camera.scene.audience.took_part = False

    def _apply(self) -> None:
        scene = self.camera.scene
        scene.audience.playing, scene.audience.person = self._playing, self._person
        level, tint = _DIM if self._dim else _BRIGHT
        optics = scene.stage.optics
        optics.lamps, optics.noise = replace(optics.lamps, level=level, tint=tint), 4 if self._dim else 2
        self._post()

    def _tell(self, note: str) -> None:
        self._note = note
        self._post()

    def _post(self) -> None:
        scene = self.camera.scene
        panel: Json = {"colours": list(scene.colours), "person": self._person, "playing": self._playing}
        panel |= {"speed": self.camera.speed, "speeds": list(SPEEDS), "dim": self._dim, "note": self._note}
        panel["grid"] = self._leds.grid_wanted if self._leds.has_grid_for(scene) else None
        self._table.post(_PANEL, panel | {"keeps_result": scene.audience.keeps_result})


def _is_calibrating(status: Status) -> bool:
    return bool(status.panels.get("calibrate", {}).get("step"))


def _lens(fields: Json) -> Lens:
    return Lens(**{**fields, "size": tuple(fields["size"]), "aim": tuple(fields["aim"])})
