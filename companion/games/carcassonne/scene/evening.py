"""An evening of Carcassonne: setting out, playing with whoever joins in, and packing up."""

import random
from dataclasses import replace

from companion.games.carcassonne.record import CarcassonneRules, read_setup
from companion.games.carcassonne.rules import play as rules
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.seating import Seating
from companion.games.carcassonne.rules.sides import cell_name
from companion.games.carcassonne.scene.props import PITCH, QUARTER, REACH, Props
from companion.games.carcassonne.scene.script import Script
from companion.games.carcassonne.scene.troubles import EVERYDAY
from companion.referee.plain import Header, Json
from companion.simulation import mishaps, room
from companion.simulation.audience import Audience, Page
from companion.simulation.pieces import Piece, Pose, Tile
from companion.simulation.stage import Act, Deed
from companion.simulation.troubles import Troubles

_COLOURS = ("red", "blue", "yellow", "green", "black")
_SIXTH_COLOUR = "pink"
_TIME_FOR_A_MEEPLE = 8
"""The seconds that a person has, after laying a tile, before the next player reaches in."""


class Scene:
    reach = REACH

    def __init__(self, header: Header, players: int, seed: int, troubles: Troubles = EVERYDAY) -> None:
        rng = random.Random(f"{seed} box")
        drawn = (*rng.sample(_COLOURS, len(_COLOURS)), _SIXTH_COLOUR)[:players]
        self.colours = tuple(header.get("players") or drawn)
        self.stage = room.build(room.Framing((1280, 960), 60, 46, REACH, most_tilt=20), troubles, seed)
        self.audience = Audience()
        self.in_hand: Json = {}
        self.house_rules: Header = {} if "expansions" in header else {"expansions": ["river", "fish-huts"]}
        self._setup = read_setup({**header, **self.house_rules})
        self._people = dict(zip(self.colours, room.seat(players, troubles, rng), strict=True))
        self._props = Props(self.stage, self._people, self._setup)
        self.stage.pieces.append(self._props.stack())

    def play(self) -> Act:
        stage = self.stage
        if "led-spill" in stage.troubles:
            stage.begin(mishaps.play_of_lights(stage, self.reach))
        for colour in self.colours:
            stage.pieces += self._props.new_meeples(colour)
        while True:
            yield from stage.wait(1)
            yield from self._game()
            yield from mishaps.pack_up(stage, list(self._people.values()))
            yield from self.audience.linger()
            self._props = Props(stage, self._people, self._setup)
            for colour, person in self._people.items():
                yield from stage.deal(person, self._props.new_meeples(colour))

    def settle(self, piece: Piece, pose: Pose) -> Pose:
        if not isinstance(piece, Tile) or not self._props.in_reach(pose.at):
            return pose
        x, y = (round(along / PITCH) * PITCH for along in pose.at)
        return Pose((x, y), round(pose.angle / QUARTER) * QUARTER)

    def _game(self) -> Act:
        stage, audience = self.stage, self.audience
        script = Script(self._props, rules.start(self.colours, self._setup))
        stage.note(Deed("start", stage.t, detail={"players": self.colours}))
        yield from script.begin()
        while tile := script.bag.draw(script.position):
            self._props.offer(tile)
            self.in_hand = {"tile": tile.text}
            yield from audience.give_way(stage, _TIME_FOR_A_MEEPLE)
            page = audience.page()
            if page and page.over and len(script.position.board) > 3:
                if audience.keeps_result:
                    continue  # they may yet undo the end
                break
            if page and (position := self._read_page(page)):
                if page.objects and script.position.turn == audience.person:
                    continue  # leave the person to put their own turn right
                yield from script.adopt(position)
            elif page and page.blind and script.position.turn != audience.person:
                yield from script.adopt(script.position)  # tidy up, in case a person's mess blocks the view
            if script.position.turn == audience.person:
                yield from stage.wait(0.3)
                continue
            undisturbed = yield from audience.undisturbed(stage, script.interlude())
            if undisturbed and (tile := script.bag.draw(script.position)):
                yield from script.turn(tile)
        scores = rules.finish(script.position).scores
        stage.note(Deed("end", stage.t, detail={"scores": [scores], "finished": False, "counted": True}))
        yield from stage.wait(15 if audience.page() else 5)
        yield from audience.give_way(stage)

    def _read_page(self, page: Page) -> Position | None:
        """The game as the referee has it, but with the order of play that the players know better."""
        match = page.match(CarcassonneRules(), ())
        if not match or not set(match.position.players) <= set(self.colours):
            return None
        board = match.position.board
        named = [at for at in (*board, *board.gaps) if cell_name(at) in page.cells]
        if not board or not self._props.align_cells({at: page.cells[cell_name(at)] for at in named}):
            return None
        return replace(match.position, seating=Seating(self.colours, True, len(board) - 1))
