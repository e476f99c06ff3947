"""Which moves of a two-player endgame are worth trying, and which first.

A move's appeal is the fish, the strength of the mover's posts afterwards, and the strength that it takes from the other
side's. What a penguin adds to the appeal of every tile is one integer with a byte for each, so one sum rates all moves.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from companion.games.fish.coach.arena import Arena, Region, Slide
from companion.games.fish.coach.ice import Memo, reach_along

# In quarters of a fish, and tuned for a small search. They affect only its speed, never its result.
_OWN, _RIVAL = (6.7, 9.2, 10.0, 0.7, 0.3, 1.2), (2.2, 3.2, 2.3, 1.1, 1.6, 2.1)
"""A post's strength: with one, two or more exits; and for each fish next to it, in reach, and on its best tile."""
_FISH, _LANDING = 4, 1.35
_WANTED = 4
"""For a tile that the other side could move to, and again for each fish on it."""
_BASE = 64
"""Keeps each byte from going negative."""


@dataclass(frozen=True, slots=True)
class Post:
    """A penguin on a tile, with the ice that it can slide over."""

    moves: tuple[tuple[int, int, int], ...]
    """Each end as a number and as a mask, and the move's rank before the appeal of that end is added."""
    richest: Slide
    priority: int
    """Highest for a rich tile in reach of a cramped penguin, and 0 for a stuck one."""
    only_exit: int
    """The penguin's only exit, if it has just one. Another of its side that moved there would only shut it in."""
    landing: int
    """The appeal of coming to this post."""
    blocking: int
    """The appeal to its own side of taking each tile in its reach."""
    harming: int
    """The same to the other side."""
    wanting: int
    """More of that, which counts once however many penguins want the tile."""


@dataclass(slots=True)
class IceState:
    """All that depends on the free tiles alone."""

    regions: list[Region]
    border: int
    """The tiles from which a penguin can move."""
    posts: list[Post]
    landings: int


class Ordering:
    """A rank is an integer with a move's appeal in its high bits, and in its low ones its place in `slides`."""

    def __init__(self, arena: Arena) -> None:
        self._arena, self._free_tiles = arena, arena.free.bit_count()
        self._all_bytes = (1 << 8 * self._free_tiles) - 1
        self._shift = (arena.size * arena.size).bit_length()
        self.place = (1 << self._shift) - 1
        self.slides = [arena.slide(start, end) for start in range(arena.size) for end in range(arena.size)]
        self._strengths = Memo(self._strength)
        self._posts = [
            (reach_along(rays, arena.free), Memo(partial(self._post, tile))) for tile, rays in enumerate(arena.rays)
        ]

    def state(self, free: int) -> IceState:
        regions, border, landings = self._arena.regions(free), 0, 0
        posts = [posts[free & lines] for lines, posts in self._posts]
        for region in regions:
            border |= region[1]
        for post in posts[: self._free_tiles]:
            landings += post.landing
        return IceState(regions, border, posts, landings)

    def ranks(self, state: IceState, mine: int, theirs: int) -> list[int]:
        """The most appealing first. A move is left out only if another is sure to be as good."""
        numbers, posts, appeals, shift = self._arena.numbers, state.posts, state.landings, self._shift
        wanted = reserved = 0
        for penguin in numbers[theirs]:
            post = posts[penguin]
            appeals += post.harming
            wanted |= post.wanting
        for penguin in (own := numbers[mine]):
            post = posts[penguin]
            appeals += post.blocking
            reserved |= post.only_exit
        appeal, ranks = (appeals + wanted & self._all_bytes).to_bytes(self._free_tiles, "little"), []
        for penguin in own:
            post = posts[penguin]
            barred = reserved ^ post.only_exit
            for end, tile, rank in post.moves:
                if not tile & barred:
                    ranks.append(rank + (appeal[end] << shift))
        ranks.sort(reverse=True)
        return ranks

    def _post(self, tile: int, free: int) -> Post:
        arena, rays = self._arena, self._arena.rays[tile]
        if (reach := reach_along(rays, free)) != free:
            return self._posts[tile][1][reach]
        exits, ends = arena.neighbours[tile] & reach, arena.numbers[reach]
        own, rival = self._strengths[exits, reach]
        moves, blocking, harming, wanting = [], 0, 0, 0
        for end in ends:
            own_left, rival_left = self._strengths[exits & ~(1 << end), reach_along(rays, reach ^ 1 << end)]
            blocking += own_left - own << 8 * end
            harming += rival - rival_left << 8 * end
            wanting += _WANTED * (1 + arena.fish[end]) << 8 * end
            moves.append((end, 1 << end, tile * arena.size + end - (own_left << self._shift)))
        return Post(
            tuple(moves),
            richest=arena.slide(tile, ends[0]) if ends else (0, 0, 0),
            priority=8 * arena.fish[ends[0]] - exits.bit_count() if ends else 0,
            # Where last tiles are not collected, the two moves gain different fish, and neither is left out.
            only_exit=exits if arena.collect and exits.bit_count() == 1 else 0,
            landing=_BASE + _FISH * arena.fish[tile] + round(_LANDING * own) << 8 * tile,
            blocking=blocking,
            harming=harming,
            wanting=wanting,
        )

    def _strength(self, post: tuple[int, int]) -> tuple[int, int]:
        """To the side that has just moved, and to the side that moves next."""
        arena, (exits, reach) = self._arena, post
        if not exits:
            return 0, 0
        room, best = min(exits.bit_count(), 3) - 1, arena.fish[arena.numbers[reach][0]]
        near, far = arena.worth[exits], arena.worth[reach]
        own, rival = (round(w[room] + w[3] * near + w[4] * far + w[5] * best) for w in (_OWN, _RIVAL))
        return own, rival
