"""The table with all that is on and over it, its clock, and the gestures that scripts are made of."""

import math
import random
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from companion.referee.plain import Json, Point
from companion.simulation.hands import Hand, Person
from companion.simulation.lens import Lens, towards
from companion.simulation.light import Lamps, Strip
from companion.simulation.pieces import Figure, Piece, Pose, Tile
from companion.simulation.troubles import Troubles
from hardware.camera import Picture

Act: TypeAlias = Iterator[None]
"""Something that takes time: a generator that yields whenever the next frame is due."""
_REMEMBERED_DEEDS = 1000


@dataclass
class Deed:
    """What the players really did, for grading a referee. It never reaches one."""

    kind: str
    start: float
    player: str | None = None
    origin: Point | None = None
    target: Point | None = None
    detail: Json | None = None
    shown: float = math.inf
    """When the last hand had left the picture afterwards."""
    end: float = math.inf
    """When a foul had been mended."""


@dataclass
class Optics:
    """What the picture depends on, besides the things in it."""

    lens: Lens
    surface: Picture
    lamps: Lamps
    slant: Point
    """Where the shadow of a point one tile above the origin falls."""
    noise: float
    auto_exposure: bool
    strip: Strip | None = None


class Stage:
    def __init__(self, optics: Optics, rng: random.Random, troubles: Troubles) -> None:
        self.optics, self.rng, self.troubles = optics, rng, troubles
        self.mounted = optics.lens
        """The lens before any bump."""
        self.t = 0.0
        self.pieces: list[Piece] = []
        self.hands: list[Hand] = []
        self.deeds: deque[Deed] = deque(maxlen=_REMEMBERED_DEEDS)
        self._acts: list[Act] = []
        self._unshown: list[Deed] = []

    @property
    def clear(self) -> bool:
        return all(hand.shadow_only for hand in self.hands)

    def advance(self, t: float) -> None:
        self.t = t
        for act in list(self._acts):
            if next(act, True):
                self._acts.remove(act)
        if self._unshown and not any(self._in_view(hand) for hand in self.hands):
            while self._unshown:
                self._unshown.pop().shown = t

    def begin(self, act: Act) -> None:
        """Starts an act, which runs alongside the others."""
        self._acts.append(act)

    def note(self, deed: Deed) -> None:
        self.deeds.append(deed)
        self.show(deed)

    def show(self, deed: Deed) -> None:
        """Says that a deed is complete, and can be seen as soon as the hands have gone."""
        self._unshown.append(deed)

    def resting(self) -> list[Piece]:
        held = [piece for hand in self.hands for piece in hand.holding]
        return [piece for piece in self.pieces if piece not in held]

    def tiles(self) -> list[Tile]:
        """Those that lie on the table and can be picked up."""
        return [piece for piece in self.resting() if isinstance(piece, Tile) and not piece.fixed]

    def figures(self) -> list[Figure]:
        return [piece for piece in self.resting() if isinstance(piece, Figure)]

    def strikes(self, trouble: str, odds: float) -> bool:
        """Whether a trouble happens this time, if this table has it at all."""
        return trouble in self.troubles and self.rng.random() < odds

    def top(self, at: Point) -> float:
        """The height at which something that is put down here comes to rest."""
        return max((tile.pose.height + tile.thickness for tile in self.tiles() if tile.is_near(at, 0.6)), default=0)

    def near(self, at: Point, spread: float) -> Point:
        """Where a hand that aims at a point really gets to."""
        return towards(at, self.rng.uniform(0, math.tau), spread * math.sqrt(self.rng.random()))

    def dropped(self, at: Point, spread: float) -> Pose:
        """How a piece comes to lie that is put down near a point, turned any way."""
        return Pose(self.near(at, spread), self.rng.uniform(0, math.tau))

    def wait(self, seconds: float, up_to: float | None = None) -> Act:
        until = self.t + (self.rng.uniform(seconds, up_to) if up_to else seconds)
        while self.t < until:
            yield

    def until_clear(self) -> Act:
        while not self.clear:
            yield

    def lull(self) -> Act:
        """Waits, so that the table can be seen."""
        yield from self.until_clear()
        yield from self.wait(1, 1.5)

    def enter(self, person: Person, aim: Point = (0, 0), left: bool = False) -> Hand:
        """A hand just outside the picture, about to reach for `aim`."""
        hand = Hand(person, aim, left)
        hand.at = self._outside(hand)
        self.hands.append(hand)
        return hand

    def leave(self, hand: Hand) -> Act:
        """Whatever the hand still holds goes with it, off the table."""
        yield from self.glide(hand, self._outside(hand))
        self.hands.remove(hand)
        self.pieces = [piece for piece in self.pieces if piece not in hand.holding]

    def pause(self, hand: Hand, seconds: float, up_to: float) -> Generator[None, None, Hand]:
        """Takes a hand away for a while, and returns it as it is about to reach in again."""
        yield from self.leave(hand)
        yield from self.wait(seconds, up_to)
        return self.enter(hand.person)

    def glide(self, hand: Hand, to: Point, seconds: float | None = None) -> Act:
        (x, y), began = hand.at, self.t
        seconds = seconds or (0.15 + 0.04 * math.dist(hand.at, to)) * self.rng.uniform(0.85, 1.25)
        share = 0.0
        while share < 1:
            yield
            share = min((self.t - began) / seconds, 1)
            eased = share * share * (3 - 2 * share)
            hand.at = (x + (to[0] - x) * eased, y + (to[1] - y) * eased)

    def rest(self, hand: Hand, seconds: float) -> Act:
        """Holds a hand in place, with a slight tremor."""
        at = hand.at
        for _ in self.wait(seconds):
            hand.at = self.near(at, 0.006)
            yield

    def pick(self, hand: Hand, piece: Piece) -> Act:
        yield from self.glide(hand, piece.at)
        self.give(hand, [piece])
        yield

    def give(self, hand: Hand, pieces: Iterable[Piece]) -> None:
        """Puts pieces into a hand at once, from the table or from the box."""
        for piece in pieces:
            if piece not in self.pieces:
                self.pieces.append(piece)
            for holder in self.hands:
                if piece in holder.holding:
                    holder.holding.remove(piece)
            hand.holding.append(piece)

    def put(self, hand: Hand, piece: Piece, pose: Pose, seconds: float | None = None) -> Act:
        yield from self.glide(hand, pose.at, seconds)
        if piece in hand.holding:
            piece.pose = pose._replace(height=self.top(pose.at))
            hand.holding.remove(piece)

    def carry(self, hand: Hand, piece: Piece, pose: Pose) -> Act:
        yield from self.pick(hand, piece)
        yield from self.put(hand, piece, pose)

    def deal(self, person: Person, pieces: Sequence[Piece]) -> Act:
        """Brings a handful from the box, and puts each piece down where its pose says."""
        hand = self.enter(person, pieces[0].at)
        self.give(hand, reversed(pieces))
        for piece in pieces:
            yield from self.put(hand, piece, piece.pose, None if piece is pieces[0] else 0.09)
        yield from self.leave(hand)

    def _in_view(self, hand: Hand) -> bool:
        return not hand.shadow_only and self.optics.lens.shows(hand.at)

    def _outside(self, hand: Hand) -> Point:
        at, heading = hand.at, hand.heading
        while self.optics.lens.shows(at, -2):
            at = towards(at, heading, 1)
        return at
