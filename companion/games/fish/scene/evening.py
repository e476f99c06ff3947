"""An evening of fish games: laying out, playing with whoever joins in, and packing up."""

import random
from itertools import count, groupby

from companion.games.fish.coach.budget import Budget
from companion.games.fish.coach.outlook import outlook
from companion.games.fish.coach.player import choose
from companion.games.fish.record import FishRules, read_move
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Move, Position
from companion.games.fish.scene import art, choices, layouts
from companion.games.fish.scene.props import PITCH, SIXTH, Props, lattice
from companion.games.fish.scene.script import Script
from companion.games.fish.scene.troubles import EVERYDAY
from companion.referee.plain import Header, Json
from companion.simulation import mishaps, room
from companion.simulation.audience import Audience, Page
from companion.simulation.pieces import Piece, Pose, Tile
from companion.simulation.stage import Act, Deed
from companion.simulation.troubles import Troubles

_USUAL_COLOURS = ("red", "blue", "yellow", "green")
_OTHER_COLOURS = ("orange", "teal", "purple", "pink", "black", "yellow", "green")


class Scene:
    def __init__(self, header: Header, players: int, seed: int, troubles: Troubles = EVERYDAY) -> None:
        rng = random.Random(f"{seed} box")
        palette = _OTHER_COLOURS if "other-colours" in troubles else _USUAL_COLOURS
        self.colours = tuple(header.get("players") or rng.sample(palette, players))
        self._opening = FishRules().start({**header, "players": self.colours})
        board = layouts.shape(self._opening.board, troubles, rng)
        across, down = zip(*lattice(board).values(), strict=True)
        self.reach = (max(across) + 0.55, max(down) + 0.6)
        self.grid_pitch = PITCH
        self.stage = room.build(room.Framing((960, 720), 56, 40, self.reach), troubles, seed)
        self.audience = Audience()
        self.in_hand: Json = {}
        self.house_rules: Header = {}
        self._people = dict(zip(self.colours, room.seat(players, troubles, rng), strict=True))
        self._board = board
        self._props = Props(self.stage, board, self._people)
        if "ocean-board" in troubles:
            self.stage.pieces.append(art.ocean_board(list(lattice(board).values()), self.reach))

    def play(self) -> Act:
        stage = self.stage
        if "led-spill" in stage.troubles:
            stage.begin(mishaps.play_of_lights(stage, self.reach))
        for number in count():
            yield from self._lay(at_once=number == 0 and "laying" not in stage.troubles)
            yield from stage.wait(2.5)
            if "swaps" in stage.troubles:
                yield from self._swap()
            yield from self._game()
            yield from mishaps.pack_up(stage, list(self._people.values()))
            yield from self.audience.linger()
            self._board = layouts.shuffled(self._board, stage.rng)
            self._props = Props(stage, self._board, self._people)

    def settle(self, piece: Piece, pose: Pose) -> Pose:
        cell = self._props.cell_at(pose.at, 0.58)
        if cell is None:
            return pose
        if isinstance(piece, Tile):
            return Pose(self._props.places[cell], round(pose.angle / SIXTH) * SIXTH)
        return pose if self._props.penguin_on(cell) else pose._replace(at=self._props.standing(cell).at)

    def _lay(self, at_once: bool) -> Act:
        stage, props, board = self.stage, self._props, self._board
        tiles = {cell: props.new_tile(board.fish[cell], cell) for cell in cells(board.tiles)}
        penguins = props.new_penguins()
        if at_once:
            stage.pieces += [*tiles.values(), *penguins]
            return
        rows = [[tiles[cell] for cell in row] for _, row in groupby(tiles, lambda cell: board.spots[cell][1])]
        for number, row in enumerate(rows):
            yield from stage.deal(props.person(self.colours[number % len(self.colours)]), row)
            yield from stage.wait(0.1, 0.9)
        for colour, person in self._people.items():
            yield from stage.deal(person, [penguin for penguin in penguins if penguin.colour == colour])

    def _swap(self) -> Act:
        stage, props = self.stage, self._props
        one = stage.rng.choice(list(props.places))
        other = stage.rng.choice([cell for cell in props.places if self._board.fish[cell] != self._board.fish[one]])
        first, second = props.tile_on(one), props.tile_on(other)
        if first and second:
            hand = stage.enter(props.person(self.colours[0]))
            yield from stage.pick(hand, first)
            yield from stage.pick(hand, second)
            yield from stage.put(hand, first, props.laid(other))
            yield from stage.put(hand, second, props.laid(one))
            yield from stage.leave(hand)
            self._board = layouts.swapped(self._board, one, other)
            yield from stage.wait(1.5, 3)

    def _game(self) -> Act:
        stage, audience = self.stage, self.audience
        script = Script(self._props, Position.opening(self._board, self.colours, self._opening.switches))
        stage.note(Deed("start", stage.t, detail={"players": self.colours}))
        while not script.ends_early:
            yield from audience.give_way(stage)
            page = audience.page()
            if page and page.over and script.position.placed:
                if audience.keeps_result:
                    continue  # they may yet undo the end
                break
            position = None
            if page and (position := self._read_page(page)):
                if page.objects and position.turn == audience.person is not None:
                    continue  # leave the person to put their own turn right
                yield from script.adopt(position)
            elif page and page.blind and script.position.turn != audience.person:
                yield from script.adopt(script.position)  # tidy up, in case a person's mess blocks the view
            if script.position.over:
                break
            computer_is_thinking = position and page and page.computers.get(position.turn or "", "") is None
            if computer_is_thinking or script.position.turn == audience.person:
                yield from stage.wait(0.3)
            elif (yield from audience.undisturbed(stage, script.interlude())):
                yield from script.turn(self._choose)
        position = script.position
        scores = [position.scores, position.finish().scores]
        if not position.placing and (ahead := outlook(position, Budget(steps=100_000))).finish:
            # Once all players are on private floes, packing up looks the same as scooping them, so accept both.
            scores.append(dict(ahead.safe))
        detail = {"scores": scores, "finished": position.over}
        stage.note(Deed("end", stage.t, detail=detail))
        yield from stage.wait(9 if audience.page() else 3)
        yield from audience.give_way(stage)

    def _read_page(self, page: Page) -> Position | None:
        """The game as the referee has it. From then on the players call the cells by the referee's names."""
        match = page.match(FishRules(), self.colours)
        if not match or not set(match.position.players) <= set(self.colours):
            return None
        board = match.position.board
        seen = {board.named[name]: pixel for name, pixel in page.cells.items() if name in board.named}
        return match.position if self._props.align_cells(board, seen) else None

    def _choose(self, position: Position) -> Move:
        page = self.audience.page()
        if page and isinstance(dictated := page.computers.get(position.turn or ""), str):
            move = read_move(position.board, dictated)
            if move in position.moves():
                return move
        if page:
            return choose(position, "medium", Budget(), self.stage.rng.getrandbits(30))
        return choices.casual_move(position, self.stage.rng)
