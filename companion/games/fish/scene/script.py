"""One game as the virtual players play it, from the first penguin to the last, with their habits and fouls."""

import math
from collections.abc import Callable, Generator

from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Move, Position
from companion.games.fish.scene import choices
from companion.games.fish.scene.props import Props
from companion.referee.plain import Point
from companion.simulation import mishaps
from companion.simulation.hands import Hand
from companion.simulation.stage import Act, Deed

_LONGEST_TAKE_BACK = 3


class Script:
    def __init__(self, props: Props, position: Position) -> None:
        self.props, self.stage, self.rng = props, props.stage, props.stage.rng
        self.position = position
        self._earlier: list[Position] = []
        """The positions that a take-back may return to."""
        self._left_standing = 0
        """Cells on which retired penguins have been left."""
        self._next_turn_overlaps = False

    @property
    def ends_early(self) -> bool:
        """Whether the players now sweep the board into the box without finishing."""
        return "sweeping-up" in self.stage.troubles and self.position.free.bit_count() < 16

    def adopt(self, position: Position) -> Act:
        """Continues from another position, such as the referee's, and arranges the table to match."""
        if position != self.position:
            self.position, self._earlier = position, []
        yield from self._tidy(self._colour)

    def interlude(self) -> Act:
        """The pause between two turns, with any mishaps and take-backs in it."""
        if self._next_turn_overlaps:
            return
        yield from self.stage.wait(0.9, 1.7)
        spot = self.props.places[self.rng.choice(list(self.props.places))]
        yield from mishaps.between_turns(self.stage, list(self.props.people.values()), spot)
        if self.stage.strikes("fouls", 0.08):
            yield from self._foul()
        elif self._earlier and self.stage.strikes("take-backs", 0.04):
            yield from self._take_back()
        elif not self.position.placing and self.stage.strikes("early-lifts", 0.3):
            yield from self._lift_early()
        elif not self.position.placing and self.stage.strikes("toppled", 0.06):
            yield from self._topple()

    def turn(self, choose: Callable[[Position], Move]) -> Act:
        position = self.position
        alone = len(position.retired) == len(position.players) - 1
        if alone and "last-run" in self.stage.troubles:
            yield from self._last_run(choose)
        elif not position.placing and self.stage.strikes("scoops", 0.4) and (path := choices.floe_to_scoop(position)):
            yield from self._scoop(path)
        else:
            yield from self._move(choose(position), choose)
        if self.position.retired != position.retired:
            yield from self._retire(position)

    def _move(self, move: Move, choose: Callable[[Position], Move] | None) -> Act:
        """Makes a move. With `choose`, troubles may strike, such as the next turn coming before the tile is taken."""
        stage, props, before = self.stage, self.props, self.position
        colour, began = self._colour, stage.t
        hand = self._reach(colour, props.places[move.end])
        penguin = props.spare(colour) if move.start is None else props.penguin_on(move.start)
        if move.start is not None and choose and stage.strikes("changed-minds", 0.08):
            yield from props.stand(hand, penguin, self.rng.choice(list(before.reach(move.start))))
            hand = yield from stage.pause(hand, 1, 3)
        yield from props.stand(hand, penguin, move.end)
        self._earlier = [*self._earlier, before][-_LONGEST_TAKE_BACK:]
        self.position = before.play(move)
        deed = self._deed("move" if move.start is not None else "place", began, colour, move)
        stage.deeds.append(deed)
        if move.start is not None:
            if choose and stage.strikes("forgotten-tiles", 0.05):
                hand = yield from self._forget_tile(hand, before, choose)
            elif choose and stage.strikes("late-tiles", 0.2):
                hand = yield from stage.pause(hand, 0.6, 2.5)
            yield from props.take(hand, [move.start], colour)
        stage.show(deed)
        yield from self._withdraw(hand, may_hurry=choose is not None and self.position.retired == before.retired)

    def _forget_tile(
        self, hand: Hand, before: Position, choose: Callable[[Position], Move]
    ) -> Generator[None, None, Hand]:
        next_player_can_move = self.position.retired == before.retired and self.position.seat != before.seat
        if not next_player_can_move or self.rng.random() < 0.5:
            return (yield from self.stage.pause(hand, 6, 12))
        yield from self.stage.leave(hand)
        yield from self.stage.wait(1.5, 3)
        yield from self._move(choose(self.position), None)
        yield from self.stage.wait(1.5, 3)
        return self.stage.enter(hand.person)

    def _withdraw(self, hand: Hand, may_hurry: bool) -> Act:
        self._next_turn_overlaps = yield from mishaps.withdraw(self.stage, hand, may_hurry)

    def _foul(self) -> Act:
        stage, props, position = self.stage, self.props, self.position
        if not (foul := choices.random_foul(position, self.rng, self._left_standing)):
            return
        yield from stage.lull()
        colour, (start, end) = position.players[foul.seat], foul.move
        deed = self._deed("foul", stage.t, colour, foul.move)
        deed.detail = {"reason": foul.reason}
        hand = self._reach(colour, props.places[end])
        yield from props.stand(hand, props.spare(colour) if start is None else props.penguin_on(start), end)
        yield from props.take(hand, [] if foul.took is None else [foul.took], colour)
        stage.note(deed)
        yield from stage.leave(hand)
        yield from stage.wait(3, 5)
        yield from self._tidy(colour)
        yield from stage.lull()
        deed.end = stage.t

    def _take_back(self) -> Act:
        yield from self.stage.lull()
        count = self.rng.randint(1, len(self._earlier))
        began, self.position, self._earlier = self.stage.t, self._earlier[-count], []
        yield from self._tidy(self._colour)
        for _ in range(count):
            self.stage.note(Deed("takeback", began))
        yield from self.stage.lull()

    def _lift_early(self) -> Act:
        position, seat = self.position, self.rng.randrange(len(self.position.players))
        stuck = [cell for cell in cells(position.penguins[seat]) if position.is_stuck(cell)]
        if 0 < len(stuck) < position.penguins[seat].bit_count():
            self.position, self._earlier = position.lift(seat, 1 << stuck[0]), []
            self.stage.note(Deed("lift", self.stage.t, position.players[seat], self.props.places[stuck[0]]))
            yield from self._tidy(position.players[seat])
            yield from self.stage.wait(0.9, 1.7)

    def _topple(self) -> Act:
        """A sleeve catches a penguin, which lies on its tile until it is next moved."""
        cell = self.rng.choice(list(cells(sum(self.position.penguins))))
        if penguin := self.props.penguin_on(cell):
            hand = self._reach(self._colour, penguin.at)
            yield from self.stage.glide(hand, penguin.at)
            at = self.stage.near(self.props.places[cell], 0.15)
            penguin.pose = penguin.pose._replace(at=at, angle=self.rng.uniform(0, math.tau), flipped=True)
            self.stage.note(Deed("topple", self.stage.t, penguin.colour, at))
            yield from self.stage.leave(hand)
            yield from self.stage.wait(0.9, 1.7)

    def _scoop(self, path: list[int]) -> Act:
        colour = self._colour
        yield from self.stage.lull()
        self.position, self._earlier = self.position.scoop(self.position.seat, [path]), []
        self.stage.note(Deed("run", self.stage.t, colour, detail={"over": [self.props.places[cell] for cell in path]}))
        hand = self._reach(colour, self.props.places[path[0]])
        yield from self.props.take(hand, path, colour)
        yield from self._withdraw(hand, may_hurry=False)

    def _last_run(self, choose: Callable[[Position], Move]) -> Act:
        colour = self._colour
        over: list[Point] = []
        self.stage.note(Deed("run", self.stage.t, colour, detail={"over": over}))
        hand = self._reach(colour)
        while not self.position.over:
            start, end = move = choose(self.position)
            assert start is not None
            over += [self.props.places[start], self.props.places[end]]
            self.position = self.position.play(move)
            yield from self.props.stand(hand, self.props.penguin_on(start), end)
            yield from self.props.take(hand, [start], colour)
        yield from self._withdraw(hand, may_hurry=False)

    def _retire(self, before: Position) -> Act:
        self._earlier = []
        if "left-standing" in self.stage.troubles:
            gone = cells(self.position.board.tiles & ~self.position.ice)
            self._left_standing = sum(1 << cell for cell in gone if self.props.penguin_on(cell))
        yield from self.stage.wait(1, 2)
        yield from self._tidy(self.position.retired[len(before.retired)])

    def _tidy(self, colour: str) -> Act:
        return self.props.arrange(self.position, self.props.person(colour), self._left_standing)

    def _deed(self, kind: str, began: float, colour: str, move: Move) -> Deed:
        origin = None if move.start is None else self.props.places[move.start]
        return Deed(kind, began, colour, origin, self.props.places[move.end])

    @property
    def _colour(self) -> str:
        """Of the player in turn."""
        return self.position.players[self.position.seat]

    def _reach(self, colour: str, aim: Point = (0, 0)) -> Hand:
        return self.stage.enter(self.props.person(colour), aim)
