"""One game as the virtual players play it, with their habits and fouls."""

from collections.abc import Callable, Generator

from companion.games.carcassonne.rules import play as rules
from companion.games.carcassonne.rules.moves import Lay
from companion.games.carcassonne.rules.part import GARDEN, HUT
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.scene.choices import Bag, meeple_on_claimed_feature
from companion.games.carcassonne.scene.props import COLUMNS, ROWS, Props
from companion.simulation import mishaps
from companion.simulation.hands import Hand, Person
from companion.simulation.stage import Act, Deed


class Script:
    def __init__(self, props: Props, position: Position) -> None:
        self.props, self.stage, self.rng = props, props.stage, props.stage.rng
        self.position = position
        self.bag = Bag(position, self.rng, lambda cell: props.in_reach(props.place(cell)))
        self._before: Position | None = None
        """The position that a take-back would return to."""
        self._forgotten: list[Meeple] = []
        self._next_turn_overlaps = False

    @property
    def _person(self) -> Person:
        return self.props.people[self.position.turn or self.position.players[0]]

    def begin(self) -> Act:
        cells = sorted(((x, y) for x in COLUMNS[1:-1] for y in ROWS[1:-1]), key=lambda at: abs(at[0]) + abs(at[1]))
        lay = self.bag.opening(self.position, cells)
        deed = Deed("move", self.stage.t, None, None, self.props.place(lay.at), {"tile": lay.tile.text})
        hand = self.stage.enter(self._person)
        yield from self.props.lay(hand, lay.tile, lay.at)
        self.position = rules.play(self.position, lay)
        self.stage.note(deed)
        yield from self.stage.leave(hand)
        yield from self.stage.wait(2)

    def adopt(self, position: Position) -> Act:
        """Continues from another position, such as the referee's, and arranges the table to match."""
        self.position, self._before = position, None
        yield from self._tidy()
        self.bag.lying = self.props.designs(position.board)

    def interlude(self) -> Act:
        """The pause between two turns, with any mishaps and take-backs in it."""
        if self._next_turn_overlaps:
            return
        yield from self.stage.wait(0.9, 1.7)
        spot = self.props.place(self.rng.choice(list(self.position.board)))
        yield from mishaps.between_turns(self.stage, list(self.props.people.values()), spot)
        if self._before and self.stage.strikes("take-backs", 0.03):
            yield from self.stage.lull()
            began, self.position, self._before = self.stage.t, self._before, None
            yield from self._tidy()
            self.stage.note(Deed("takeback", began))
            yield from self.stage.lull()
        elif self._notices_forgotten_meeples():
            self._forgotten = []
            yield from self._tidy()
            yield from self.stage.wait(0.9, 1.7)

    def turn(self, tile: Tile) -> Act:
        stage, props, before = self.stage, self.props, self.position
        lay, player = self.bag.choose(before, tile), before.turn or before.players[0]
        piece, mending = props.offer(tile), None
        if stage.strikes("fouls", 0.04) and (mismatch := self.bag.mismatch(before, tile)):
            mending = yield from self._foul("mismatch", None, lambda hand: props.lay(hand, mismatch.tile, mismatch.at))
        elif stage.strikes("changed-minds", 0.05):
            yield from self._try_out(self.rng.choice(self.bag.places(before, tile)), lay)
        deed = Deed("move", stage.t, player, None, props.place(lay.at), {"tile": lay.tile.text})
        hand = stage.enter(self._person, piece.at)
        yield from props.lay(hand, lay.tile, lay.at, piece)
        if mending:
            mending.end = stage.t
        board = before.board.with_tile(lay.at, lay.tile)
        wrong = None if self._forgotten else meeple_on_claimed_feature(before, lay, player)
        if wrong and stage.strikes("fouls", 0.15):
            stage.note(deed)
            yield from stage.leave(hand)
            mending = yield from self._foul("claimed", player, lambda hand: props.claim(hand, board, wrong))
            self.position, self._before = rules.play(before, Lay(lay.tile, lay.at)), None
            yield from self._tidy()
            mending.end, self._next_turn_overlaps = stage.t, False
            return
        if lay.meeple:
            meeple = rules.meeple_on(board, lay.at, lay.meeple, player, lay.abbot, lay.large)
            deed.detail = {"tile": lay.tile.text, "meeple": lay.tile.parts[meeple.part].kind}
            # A meeple covers a hut or a garden completely, so the camera must see the bare tile first.
            if lay.meeple in (HUT, GARDEN) or stage.strikes("late-meeples", 0.4):
                hand = yield from stage.pause(hand, 1, 4)
            yield from props.claim(hand, board, meeple)
        self.position = rules.play(before, lay)
        self._before = None if self.position.awards else before
        stage.note(deed)
        self._next_turn_overlaps = yield from mishaps.withdraw(stage, hand, may_hurry=self._before is not None)
        if self.position.awards:
            yield from self._collect(lay)

    def _notices_forgotten_meeples(self) -> bool:
        """By chance, or because the player in turn is running short."""
        if not self._forgotten:
            return False
        return self.rng.random() < 0.35 or self.position.in_hand(self.position.turn or "") < 3

    def _try_out(self, first: Lay, final: Lay) -> Act:
        if first.at == final.at:
            return
        hand = self.stage.enter(self._person)
        yield from self.props.lay(hand, first.tile, first.at)
        yield from self.stage.leave(hand)
        yield from self.stage.wait(1, 3)

    def _foul(self, reason: str, player: str | None, commit: Callable[[Hand], Act]) -> Generator[None, None, Deed]:
        """Leaves the foul on the table for some seconds. Whoever mends it sets the deed's end."""
        stage = self.stage
        yield from stage.lull()
        deed, hand = Deed("foul", stage.t, player, detail={"reason": reason}), stage.enter(self._person)
        yield from commit(hand)
        stage.note(deed)
        yield from stage.leave(hand)
        yield from stage.wait(3, 5)
        return deed

    def _collect(self, lay: Lay) -> Act:
        """Takes scored meeples home, after a moment's counting."""
        yield from self.stage.lull()
        if not lay.recall and self.stage.strikes("forgotten-meeples", 0.3):
            self._forgotten += [meeple for award in self.position.awards for meeple in award.meeples]
        yield from self._tidy()

    def _tidy(self) -> Act:
        return self.props.arrange(self.position, self._person, self._forgotten)
