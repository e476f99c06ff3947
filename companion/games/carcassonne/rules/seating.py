"""Whose turn it is. A camera learns who plays, and in which order, only as their meeples appear."""

from dataclasses import dataclass, replace
from math import gcd

SEATS = range(2, 7)


@dataclass(frozen=True)
class Seating:
    players: tuple[str, ...] = ()
    fixed: bool = False
    """The players and their order were given at the start."""
    number: int = 0
    """Turns played."""
    seen: tuple[tuple[str, int], ...] = ()
    """The number of each player's latest known turn."""
    lap: int = 0
    """The seats must divide this: it divides every gap between two turns of one player."""
    spare_turn: bool = False
    """Somebody may have laid a second tile, as some tables do after the volcano. The next known player shows it."""

    @property
    def turn(self) -> str | None:
        """Who is to play, if every possible number of seats points to the same player."""
        if self.fixed:
            return self.players[self.number % len(self.players)]
        due = {self._due(seats) for seats in self._possible_seats()}
        return due.pop() if len(due) == 1 else None

    def may_be_next(self, player: str) -> bool:
        """Whether a turn by this player, known or new, would keep to some order of play."""
        return self._is_next(player) or (self.spare_turn and self._a_turn_back()._is_next(player))

    def handed_to(self, player: str) -> "Seating":
        """With this player to play, and the order as it was."""
        numbers = {colour: seat for seat, colour in enumerate(self.players)} if self.fixed else dict(self.seen)
        if player in numbers:
            return replace(self, number=numbers[player], spare_turn=False)
        return replace(replace(self, spare_turn=False).after(player), number=self.number)

    def joined(self, player: str) -> "Seating":
        if player in self.players:
            return self
        number = self.number % len(self.players) if self.fixed else self.number
        return replace(self, players=(*self.players, player), number=number)

    def after(self, player: str | None) -> "Seating":
        """The seating after a turn, by `player` if we know who made it."""
        if player is None:
            return replace(self, number=self.number + 1)
        if self.spare_turn:
            used = not self._is_next(player) and self.may_be_next(player)
            return replace(self._a_turn_back() if used else self, spare_turn=False).after(player)
        if self.fixed:
            seating = self.joined(player)
            return replace(seating, number=seating.players.index(player) + 1)

        seating = self._having_played(player)
        seen, possible = dict(seating.seen), seating._possible_seats()
        if not possible:  # Somebody missed a turn or took two, so what we saw before is no guide.
            return replace(seating, seen=((player, self.number),), lap=0)
        if len(possible) == 1 and len(seen) == len(seating.players):
            return replace(seating, players=tuple(sorted(seen, key=lambda name: seen[name] % possible[0])))
        return seating

    def _is_next(self, player: str) -> bool:
        return player == self.turn if self.fixed else bool(self._having_played(player)._possible_seats())

    def _a_turn_back(self) -> "Seating":
        return replace(self, number=self.number - 1)

    def _having_played(self, player: str) -> "Seating":
        seen = dict(self.seen)
        lap = gcd(self.lap, self.number - seen.get(player, self.number))
        seen[player] = self.number
        return replace(self.joined(player), number=self.number + 1, seen=tuple(seen.items()), lap=lap)

    def _possible_seats(self) -> list[int]:
        return [
            seats
            for seats in SEATS
            if seats >= len(self.players)
            and self.lap % seats == 0
            and len({number % seats for _, number in self.seen}) == len(self.seen)
        ]

    def _due(self, seats: int) -> str | None:
        return next((player for player, number in self.seen if (self.number - number) % seats == 0), None)
