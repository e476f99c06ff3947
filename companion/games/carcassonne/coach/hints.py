"""Chooses a place and a meeple for the tile in hand, by the score if the game ended now."""

import time
from collections import Counter

from companion.games.carcassonne.record import read_tile, write_move
from companion.games.carcassonne.rules import play as rules
from companion.games.carcassonne.rules.account import figure_words, so_many_points
from companion.games.carcassonne.rules.fouls import early_foul
from companion.games.carcassonne.rules.moves import Discard, Lay
from companion.games.carcassonne.rules.part import FIELD, HUT, ROAD, STARS
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import HUT_POINTS, Award, award, is_complete
from companion.games.carcassonne.rules.sides import cell_name, corners
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.coach import Hint
from companion.referee.plain import BadInput, Json, Mark, who
from companion.referee.words import Text, joined, tr

# In points. The worth of the nth meeple in hand: the last one is worth most. A farmer costs more, as it never returns.
MEEPLE_WORTH = (0.0, 3.5, 2.5, 1.5, 0.9, 0.7, 0.6, 0.5)
FARMER_COST = 2.5
ABBOT_COST = 0.4
LARGE_COST = 2.0  # it is spent once the others run short
STAR_CHANCE = 0.6  # that a road with an inn, or a city with a cathedral, gets finished
MIN_POINTS_TO_RECALL = 7


class Coach:
    def hint(self, position: Position, seconds: float, given: Json) -> Hint | None:
        """Tries places until the time is up, and always one."""
        deadline = time.monotonic() + seconds
        if position.over:
            return None
        if given.get("tile") is None:
            raise BadInput('A hint in Carcassonne needs the "tile" in hand, such as "city:N road:EW".')
        tile = read_tile(given["tile"])
        if too_early := early_foul(position, tile):
            raise BadInput(str(too_early))
        untried = sorted(rules.placements(position, tile), key=lambda lay: -_neighbours(position, lay))
        if not untried:
            return Hint(
                write_move(Discard(tile)), tr("This tile fits nowhere: put it aside and draw again."), exact=False
            )
        turns = _rated_turns(position, untried.pop(0))
        while untried and time.monotonic() < deadline:
            turns |= _rated_turns(position, untried.pop(0))
        move = max(turns, key=turns.__getitem__)
        reason = _reason(position, move, all_tried=not untried)
        if untried:
            reason = joined(reason, tr("There was no time to try every place."))
        return Hint(write_move(move), reason, False, (Mark(cell_name(move.at), "hint"),))


def best_move(position: Position, tile: Tile) -> Lay | Discard:
    """The turn that leaves the player furthest ahead of the others."""
    turns: dict[Lay, tuple[float, int]] = {}
    for lay in rules.placements(position, tile):
        turns |= _rated_turns(position, lay)
    return max(turns, key=turns.__getitem__) if turns else Discard(tile)


def _rated_turns(position: Position, lay: Lay) -> dict[Lay, tuple[float, int]]:
    """Each way to finish the turn, rated by the lead and then by the tile's number of neighbours."""
    after, player = rules.play(position, lay), position.turn
    neighbours = _neighbours(position, lay)
    if player is None:
        return {lay: (0.0, neighbours)}
    lead = _lead(after, player)
    return {turn: (lead + _figure_gain(after, turn, player), neighbours) for turn in rules.follow_ups(position, lay)}


def _neighbours(position: Position, lay: Lay) -> int:
    return sum(needed is not None for needed in position.board.needs(lay.at))


def _lead(position: Position, player: str) -> float:
    ended = rules.finish(position)
    worth = {name: score + sum(MEEPLE_WORTH[: position.in_hand(name) + 1]) for name, score in ended.scores.items()}
    for each in ended.awards:
        for name in each.players:
            worth[name] += _hope(each)
    for name in filter(position.large_in_hand, worth):
        worth[name] += LARGE_COST
    mine = worth.pop(player)
    return mine - sum(worth.values()) / max(1, len(worth))


def _hope(scored: Award) -> float:
    """An inn or a cathedral leaves a feature worth nothing until it is finished, so count its chances instead."""
    feature = scored.feature
    if scored.points or feature.kind not in STARS:
        return 0.0
    return STAR_CHANCE * len(feature.cells) * (2 if feature.kind == ROAD else 3)


def _figure_gain(after: Position, turn: Lay, player: str) -> float:
    """What the figure adds to the bare tile. It goes on a free feature, so it changes no other award."""
    if turn.recall:
        abbot = after.abbot_of(player)
        return (
            ABBOT_COST
            if abbot and award(after.board, abbot.spot, (), after.setup).points >= MIN_POINTS_TO_RECALL
            else -1.0
        )
    if turn.meeple is None:
        return 0.0
    spot = rules.meeple_on(after.board, turn.at, turn.meeple, player).spot
    worth = award(after.board, spot, (), after.setup)
    if is_complete(after.board, spot):
        return worth.points
    cost = ABBOT_COST if turn.abbot else LARGE_COST if turn.large else MEEPLE_WORTH[after.in_hand(player)]
    if worth.feature.kind == HUT:  # worth nothing until it is complete, so count its chances instead
        return HUT_POINTS * (1 + sum(after.board.at(corner) is not None for corner in corners(turn.at))) / 5 - cost
    return worth.points + _hope(worth) - cost - (FARMER_COST if worth.feature.kind == FIELD else 0.0)


def _reason(before: Position, lay: Lay, all_tried: bool) -> Text:
    player = before.turn
    if player is None or not before.board:
        return tr("The tile fits here.")
    after = rules.play(before, lay)
    gains = Counter(rules.finish(after).scores)
    gains.subtract(rules.finish(before).scores)
    scored, gain = after.scores[player] - before.scores[player], gains.pop(player)
    advice = tr("Lay it here and recall the abbot") if lay.recall else tr("Lay it here")
    if lay.meeple:
        advice = tr("Lay it here, with {figure}", figure=figure_words(lay.meeple, lay.abbot, lay.large))
    if scored:
        return tr("{advice}: that scores {points} at once.", advice=advice, points=so_many_points(scored))
    if gain > 0:
        return tr("{advice}: {points} more if the game ended now.", advice=advice, points=so_many_points(gain))
    if (rival := min(gains, key=gains.__getitem__, default=None)) and gains[rival] < 0:
        loss = so_many_points(-gains[rival])
        return tr("{advice}: {player} would lose {points}.", advice=advice, player=who(rival), points=loss)
    if lay.meeple == HUT:
        least = so_many_points(HUT_POINTS)
        return tr("{advice}: at least {points} once its four corners are laid.", advice=advice, points=least)
    if lay.meeple and any(_hope(each) for each in rules.finish(after).awards if each.meeples[-1].at == lay.at):
        return tr("{advice}: it pays more once it is finished, and nothing until then.", advice=advice)
    return tr("{advice}: no place is worth more.", advice=advice) if all_tried else joined(advice, ".", between="")
