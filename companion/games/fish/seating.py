"""The order of play, where the camera could only guess it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.fish.board import cells
from companion.games.fish.reading import Reading
from companion.games.fish.rules import Move, Position
from companion.games.fish.stories import Step, Story, best_stories
from companion.games.fish.telling import tell
from companion.referee.match import Match


class Seating:
    def __init__(self) -> None:
        self._guessed: set[str] = set()
        """Players whose first penguins were not seen to come one after the other."""
        self._unseen = 0

    def note(self, before: Position, steps: Sequence[Step], reading: Reading) -> None:
        """Hears of turns as they are accepted."""
        joining = [step for step in steps if step.player not in before.players]
        if len(joining) > 1:
            self._guessed.update(step.player for step in joining)
        if any(step.move and self._unseen >> step.move.end & 1 for step in joining):
            self._guessed.update((*before.players[-1:], *(step.player for step in joining)))
        if len(steps) == 1 and not joining and not reading.hidden:
            self._guessed.discard(steps[0].player)
        # A penguin that turns up where a hand has been since the last turn may have come before that turn.
        self._unseen = reading.hidden if steps else self._unseen & reading.hidden

    def mended(self, match: Match[Position], story: Story, reading: Reading) -> Story | None:
        """The story with two players swapped, where a turn out of order only shows that the guess was wrong."""
        position = match.position
        if story.undone or not story.steps or not (foul := story.steps[0].foul) or foul.reason != "out-of-turn":
            return None
        one, other = position.players[position.seat], story.steps[0].player
        if not {one, other} <= self._guessed or any(position.won) or position.placed != len(match.turns):
            return None
        players = [{one: other, other: one}.get(player, player) for player in position.players]
        placed = {player: _in_order(match, seat) for seat, player in enumerate(position.players)}
        again = Story(len(match.turns), match.opening.seated(players))
        for _ in match.turns:
            seat = again.after.seat
            if not placed[players[seat]]:
                return None
            move = Move(None, placed[players[seat]].pop(0))
            again = again.then(
                Step(players[seat], position.board.names[move.end], move, again.after.force(move, seat)), 0
            )
        rest = next(iter(best_stories(match.apply(*tell(match, again, reading).events), reading)), None)
        return replace(again, steps=again.steps + rest.steps) if rest and not rest.undone else None


def _in_order(match: Match[Position], seat: int) -> list[int]:
    """A player's penguins, in the order of their placing."""
    return list(dict.fromkeys(cell for turn in match.turns for cell in cells(turn.after.penguins[seat])))
