"""The rules of Hey, That's My Fish!, on immutable positions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from companion.games.fish.rules.board import Board, cells
from companion.referee.plain import Illegal, Mark, who
from companion.referee.words import Text, located, tr

PENGUINS = {2: 4, 3: 3, 4: 2}
"""How many penguins each has, by the number of players."""


@dataclass(frozen=True)
class Switches:
    place_on_one_fish: bool
    tiles_break_ties: bool
    collect_last_tiles: bool


PRESETS = {"casual": Switches(False, False, True), "printed": Switches(True, True, True)}


class Move(NamedTuple):
    """A penguin's move; a placing has no start."""

    start: int | None
    end: int


@dataclass(frozen=True, slots=True)
class Position:
    """Sets of cells are bit masks, and seats are indexes into `players`."""

    board: Board
    switches: Switches
    players: tuple[str, ...]
    ice: int
    """The tiles on the table, those under penguins too."""
    penguins: tuple[int, ...]
    won: tuple[int, ...]
    """Each seat's pile of tiles."""
    retired: tuple[str, ...] = ()
    seat: int = 0
    placed: int = 0
    stood: int = 0
    """Where penguins were when they left the game. People often leave them standing there."""
    may_pass: bool = False
    """The player to move has just scooped up a floe. Some tables count that as the turn, and some do not."""
    carried: tuple[tuple[str, int], ...] = ()
    """Each colour's fish from before the referee joined the game. Their tiles are in no pile."""
    given: tuple[tuple[str, int], ...] = ()
    """Each time that the players gave a colour fish by hand, or took some away."""

    @classmethod
    def opening(cls, board: Board, players: Sequence[str], switches: Switches) -> Position:
        nothing = (0,) * len(players)
        return cls(board, switches, tuple(players), board.tiles, nothing, nothing)

    @property
    def free(self) -> int:
        return self.ice & ~sum(self.penguins)

    @property
    def placing(self) -> bool:
        return self.placed < self._all_penguins

    @property
    def seats_open(self) -> bool:
        """Whether a further colour could still join: until the placing has gone round, nobody knows how many play."""
        return self.placed == len(self.players) < max(PENGUINS)

    @property
    def over(self) -> bool:
        return len(self.retired) == len(self.players) > 0

    @property
    def turn(self) -> str | None:
        return None if self.over or self.placed >= len(self.players) < min(PENGUINS) else self.players[self.seat]

    @property
    def scores(self) -> dict[str, int]:
        piles = zip(self.players, self.won, strict=True)
        return {player: self._off_the_board(player) + self.board.worth(pile) for player, pile in piles}

    @property
    def winners(self) -> tuple[str, ...]:
        if not self.over:
            return ()
        # Nobody has counted the tiles that carried fish came on.
        by_tiles = self.switches.tiles_break_ties and not any(fish for _, fish in self.carried)
        tiles = [pile.bit_count() if by_tiles else 0 for pile in self.won]
        ranks = list(zip(self.scores.values(), tiles, strict=True))
        return tuple(player for player, rank in zip(self.players, ranks, strict=True) if rank == max(ranks))

    def banked(self, seat: int) -> int:
        """The fish that a seat has, with those under its penguins if they will count."""
        tiles = self.won[seat] | self.penguins[seat] if self.switches.collect_last_tiles else self.won[seat]
        return self.board.worth(tiles) + self._off_the_board(self.players[seat])

    def owner(self, cell: int) -> int | None:
        return next((seat for seat, penguins in enumerate(self.penguins) if penguins >> cell & 1), None)

    def reach(self, start: int) -> Iterator[int]:
        free = self.free
        for ray in self.board.rays[start]:
            for cell in ray:
                if not free >> cell & 1:
                    break
                yield cell

    def has_penguin_in_hand(self, seat: int) -> bool:
        return self.placing and self.penguins[seat].bit_count() < PENGUINS.get(len(self.players), 1)

    def is_stuck(self, cell: int) -> bool:
        """A stuck penguin stays stuck: a neighbour that leaves takes its tile along."""
        return not self.board.neighbours[cell] & self.free

    def moves(self) -> list[Move]:
        if self.turn is None:
            return []
        if self.placing:
            free = self.free
            return [move for tile, move in _placings(self.board, self.switches.place_on_one_fish) if free & tile]
        free, slides, moves = self.free, _slides(self.board), []
        for start in cells(self.penguins[self.seat]):
            for ray in slides[start]:
                for tile, move in ray:
                    if not free & tile:
                        break
                    moves.append(move)
        return moves

    def play(self, move: Move) -> Position:
        """The position after a move by whoever owns the penguin. Raises Illegal."""
        position = self if move.start is None else self.for_seat(self.owner(move.start))
        if foul := position.foul(move):
            raise foul
        return position.force(move, position.seat)

    def for_seat(self, seat: int | None) -> Position:
        """With the turn handed on to `seat`, if that is next and the player to move may pass."""
        if self.may_pass and (passed := replace(self, may_pass=False).turn_to(self.seat + 1)).seat == seat:
            return self if seat == self.seat else passed
        return self

    def foul(self, move: Move, seat: int | None = None) -> Illegal | None:
        start, end = move
        if self.over:
            return Illegal("game-over", tr("The game is over."))
        if start is not None:
            seat = self.owner(start)
            if seat is None:
                named = tr("There is no penguin on {cell}.", cell=self.board.names[start])
                return self._illegal("no-penguin", located(named, tr("There is no penguin there.")), move)
        if self.turn is None:
            return self._illegal("out-of-turn", tr("Somebody else places a penguin first."), move)
        if (start is None) != self.placing:
            if self.placing:
                return self._illegal(
                    "still-placing", tr("All penguins must be on the ice before any of them moves."), move
                )
            return self._illegal("all-placed", tr("All the penguins are on the ice already."), move)
        if seat not in (None, self.seat):
            return self._illegal("out-of-turn", tr("It is {player}'s turn.", player=who(self.turn)), move)
        return self._placing_foul(move) if start is None else self._sliding_foul(start, end)

    def force(self, move: Move, seat: int, took: int | None = None) -> Position:
        """Makes a move unchecked, taking the tile `took` or else the one left; play goes on after `seat`."""
        start, end = move
        penguins, won, ice, placed = list(self.penguins), list(self.won), self.ice, self.placed
        penguins[seat] |= 1 << end
        if start is None:
            placed += 1
        else:
            tile = 1 << (start if took is None else took)
            penguins[seat] ^= 1 << start
            won[seat] |= tile
            ice ^= tile
        seat = (seat + 1) % len(self.players)
        moved = replace(
            self, ice=ice, penguins=tuple(penguins), won=tuple(won), seat=seat, placed=placed, may_pass=False
        )
        return moved.turn_to(seat)

    def turn_to(self, seat: int) -> Position:
        """Gives the turn to the first player from `seat` on who can take it, and retires those passed over."""
        position, count = self, len(self.players)
        if self.placing and not self._has_place():  # a small board is full before all are placed
            position = replace(self, placed=self._all_penguins)
        for next_seat in ((seat + step) % count for step in range(count)):
            if self.players[next_seat] in position.retired:
                continue
            own = position.penguins[next_seat]
            if position.placing:
                if position.has_penguin_in_hand(next_seat):
                    return replace(position, seat=next_seat)
            elif not all(map(position.is_stuck, cells(own))):
                return position if position.seat == next_seat else replace(position, seat=next_seat)
            else:
                position = position.retire(next_seat)
        return position

    def retire(self, seat: int) -> Position:
        return replace(self.lift(seat, self.penguins[seat]), retired=(*self.retired, self.players[seat]))

    def lift(self, seat: int, lifted: int) -> Position:
        """Takes penguins off for good. Their tiles leave the game too, to their owner if last tiles are collected."""
        penguins, won = list(self.penguins), list(self.won)
        penguins[seat] &= ~lifted
        if self.switches.collect_last_tiles:
            won[seat] |= lifted
        return replace(
            self, ice=self.ice & ~lifted, penguins=tuple(penguins), won=tuple(won), stood=self.stood | lifted
        )

    def finish(self) -> Position:
        """The game stopped here: everybody retires where they stand."""
        position = replace(self, placed=max(self.placed, self._all_penguins))
        for seat, player in enumerate(self.players):
            if player not in position.retired:
                position = position.retire(seat)
        return position

    def private_floe(self, penguins: int) -> int | None:
        """The free ice that these penguins can get to, or None if any other penguin can get to it too."""
        floe = self.board.floe(penguins, self.free) & ~penguins
        others = sum(self.penguins) & ~penguins
        return None if any(self.board.neighbours[cell] & floe for cell in cells(others)) else floe

    def scoop(self, seat: int, paths: Sequence[Sequence[int]]) -> Position:
        """Clears a floe at once, in or out of turn: penguins walk their paths and are lifted, and the rest melts.

        A path that begins where an earlier one ended goes on with the same penguin.
        """
        if self.over or self.placing:
            raise Illegal("not-your-floe", tr("A floe can only be scooped up while the penguins are on the move."))
        starts = sum({1 << path[0] for path in paths}) & self.penguins[seat]
        floe = self.private_floe(starts)
        if floe is None:
            raise Illegal("not-your-floe", tr("Another penguin can still get to that floe."))
        position, walkers = self, 0
        for path in paths:
            if position.owner(path[0]) != seat:
                raise self._illegal(
                    "no-penguin", tr("A floe is scooped up with one's own penguins."), Move(None, path[0])
                )
            for start, end in pairwise(path):
                position = position._slide(seat, start, end)
            walkers = walkers & ~(1 << path[0]) | 1 << path[-1]
        position = position.lift(seat, walkers)
        position = replace(position, ice=position.ice & ~floe, stood=position.stood | starts).turn_to(self.seat)
        keeps_turn, has_scooped = position.seat == self.seat, self.may_pass or seat == self.seat
        return replace(position, may_pass=keeps_turn and has_scooped)

    @property
    def _all_penguins(self) -> int:
        return len(self.players) * PENGUINS[len(self.players)] if len(self.players) in PENGUINS else 2

    def _off_the_board(self, player: str) -> int:
        extras = self.carried + self.given
        return sum(fish for colour, fish in extras if colour == player) if extras else 0

    def _slide(self, seat: int, start: int, end: int) -> Position:
        if foul := self._sliding_foul(start, end):
            raise foul
        penguins, won = list(self.penguins), list(self.won)
        penguins[seat] ^= 1 << start | 1 << end
        won[seat] |= 1 << start
        return replace(self, ice=self.ice ^ 1 << start, penguins=tuple(penguins), won=tuple(won))

    def _has_place(self) -> bool:
        return any(self.free & tile for tile, _ in _placings(self.board, self.switches.place_on_one_fish))

    def _placing_foul(self, move: Move) -> Illegal | None:
        if foul := self._landing_foul(move):
            return foul
        if self.switches.place_on_one_fish and self.board.fish[move.end] != 1:
            return self._illegal("not-one-fish", tr("A penguin starts on a tile with one fish."), move)
        return None

    def _sliding_foul(self, start: int, end: int) -> Illegal | None:
        move, free = Move(start, end), self.free
        if start == end:
            return self._illegal("no-passing", tr("A penguin has to move: there is no passing."), move)
        passed = self.board.between(start, end)
        if passed is None:
            return self._illegal("not-straight", tr("Penguins move in a straight line."), move)
        for cell in passed:
            if cell is None or not self.ice >> cell & 1:
                return self._illegal("over-gap", tr("Penguins cannot jump over a gap in the ice."), move, cell)
            if not free >> cell & 1:
                return self._illegal("over-penguin", tr("Penguins cannot jump over other penguins."), move, cell)
        return self._landing_foul(move)

    def _landing_foul(self, move: Move) -> Illegal | None:
        if not self.ice >> move.end & 1:
            return self._illegal("onto-gap", tr("A penguin has to stand on a tile."), move)
        if not self.free >> move.end & 1:
            return self._illegal("onto-penguin", tr("There is a penguin on that tile already."), move)
        return None

    def _illegal(self, reason: str, sentence: Text, move: Move, blocked: int | None = None) -> Illegal:
        names = self.board.names
        marks = [Mark(names[move.end], "to")]
        if move.start is not None:
            marks.insert(0, Mark(names[move.start], "put-back"))
        if blocked is not None:
            marks.append(Mark(names[blocked], "blocked"))
        return Illegal(reason, sentence, tuple(marks))


@lru_cache(maxsize=4)
def _placings(board: Board, on_one_fish: bool) -> list[tuple[int, Move]]:
    return [(1 << cell, Move(None, cell)) for cell, fish in enumerate(board.fish) if fish == 1 or not on_one_fish]


@lru_cache(maxsize=4)
def _slides(board: Board) -> list[list[list[tuple[int, Move]]]]:
    """For each cell and ray, each tile as a mask with the move to it: making moves anew is most of listing them."""
    return [[[(1 << end, Move(start, end)) for end in ray] for ray in rays] for start, rays in enumerate(board.rays)]
