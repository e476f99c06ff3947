"""What may happen to meeples: one is put down, moved or lifted, or seen to be of another colour or elsewhere."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from companion.games.carcassonne.judging.appearance import KNOCKED, Landscape
from companion.games.carcassonne.judging.sightings import Stand
from companion.games.carcassonne.judging.tile_steps import SECOND_THOUGHT
from companion.games.carcassonne.judging.turns import Game, played, rewritten, turn_of, uncorrected_turn_of
from companion.games.carcassonne.judging.wording import marks
from companion.games.carcassonne.record import read_move
from companion.games.carcassonne.rules.moves import LateMeeple, LateRecall, Lay
from companion.games.carcassonne.rules.part import GARDEN, MONASTERY, RIVER, Part
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.sides import Cell
from companion.referee.evidence import MISREAD
from companion.referee.plain import Illegal
from companion.referee.stories import FOUL, NOTICEABLE, TAKE_BACK, TURN, Step, Story
from companion.referee.verdict import Verdict
from companion.referee.words import tr

LATE_BY = 2
"""A forgotten meeple may still follow its tile after so many further tiles."""
# Nats.
LATE = 1.5
"""For each tile that a meeple comes late: nearly all go on the tile just laid."""
NEW_COLOUR = 2.5
"""For a colour not yet seen in the game, once it has gone round."""
LIFTED = 2 * TAKE_BACK
"""For a change of mind about a meeple. It is dearer than a misread of its place."""
CARE = 0.5
"""More for each nat that a place costs: people put a meeple down plainly where they mean it, and knock it later."""
CLOSE_PLACE = 1.5
"""A second place that costs less is a close call."""
STRAY = ("old-tile", "second-meeple", "start-tile")
"""Fouls that may be no move at all, but a spare meeple put down on the board."""

MeepleStep = Step[Position]


def meeple_steps(story: Story[Position], land: Landscape, overruled: set[Stand]) -> Iterator[MeepleStep]:
    match = story.match
    roll = land.roll_call(match)
    new = (stand for stand in roll.unclaimed if stand not in overruled and stand not in story.sites)
    steps = [step for stand in new if match.position.board for step in _put_down(story, land, stand)]
    yield from steps
    claimed = any(step.objection and step.objection.reason == "claimed" for step in steps)
    for meeple in roll.missing:
        yield from _lifted(story, land, meeple)
    for meeple, stand in roll.found.items():
        # Nobody is blamed for joining a feature whose meeple may as well stand beside it.
        close = claimed and any(cost < CLOSE_PLACE for cost, _, _ in places(match, land, stand)[1:2])
        if (close or roll.misfit.get(stand, 0) > SECOND_THOUGHT) and stand not in story.sites:
            yield from _elsewhere(match, land, meeple, stand)


def places(match: Game, land: Landscape, stand: Stand) -> list[tuple[float, Cell, Part]]:
    """Where on the board a figure may be standing, the likeliest first."""
    position, found = match.position, []
    unplayed = {GARDEN: 0 if position.setup.abbot else MISREAD, RIVER: 0 if position.setup.fishermen else TURN}
    for cell in sorted(position.board, key=land.sightings.meeples[stand].beyond)[:2]:
        tile = position.board[cell]
        for index, cost in land.place_costs(stand, cell, tile).items():
            found.append((cost + unplayed.get(tile.parts[index].kind, 0), cell, tile.parts[index]))
    return sorted(found, key=lambda place: place[0])


def _put_down(story: Story[Position], land: Landscape, stand: Stand) -> Iterator[MeepleStep]:
    match, evidence = story.match, land.evidence
    options = [place for place in places(match, land, stand) if place[0] < MISREAD - TURN]
    for rank, (cost, cell, part) in enumerate(options):
        # Whatever a place costs beyond a knock is no longer in the misfit.
        prior = TURN + max(0.0, cost - KNOCKED) + CARE * cost
        if not evidence.by_hand(stand) or _came_with_its_tile(land, cell, stand):
            yield from _restood(match, land, stand, cell, part, prior + TAKE_BACK, bare=True)
        if not evidence.by_hand(stand):
            continue
        for player, newcomer in _owners(match, land, stand):
            try:
                stood, tiles_since = _stood(match, player, cell, part)
                yield Step("piece", stood, prior + newcomer + LATE * tiles_since, (stand,))
            except Illegal as foul:
                played_on = any(evidence.came_before(stand, at) for at in land.tiles if at != cell)
                if not (rank or story.has_foul or evidence.cost(stand, player) or (foul.reason in STRAY and played_on)):
                    yield from _foul(match, stand, LateMeeple(player, cell, part.name), foul, prior + newcomer)


def _came_with_its_tile(land: Landscape, cell: Cell, stand: Stand) -> bool:
    """Whether a meeple may have stood there since its tile's turn, overlooked for a while or hidden from then on."""
    belief, came = land.evidence.sites[stand], land.sightings.came
    next_tile = min((came[other] for other in land.tiles if came[other] > came.get(cell, 0)), default=math.inf)
    if belief.label in belief.last_seen:
        return came[stand] < next_tile
    return belief.not_before < next_tile < came[stand]


def _foul(match: Game, stand: Stand, meeple: LateMeeple, foul: Illegal, prior: float) -> Iterator[MeepleStep]:
    mend = (
        tr("Take it back, or move it to a free part of the tile.") if foul.reason == "claimed" else tr("Take it back.")
    )
    verdict = Verdict("foul", foul.sentence, mend, meeple.player, foul.reason, foul.marks)
    with suppress(Illegal):
        yield Step("piece", let_stand(match, meeple), prior + FOUL, (stand,), verdict)


def let_stand(match: Game, meeple: LateMeeple) -> Game:
    tile = match.position.board[meeple.at]
    return _stood(match, meeple.player, meeple.at, tile.parts[tile.find(meeple.meeple) or 0], stands=True)[0]


def _owners(match: Game, land: Landscape, stand: Stand) -> Iterator[tuple[str, float]]:
    """The colours that a figure may have, each with its prior."""
    position, costs = match.position, land.evidence.sites[stand].costs
    gone_round = position.seating.fixed or position.seating.lap > 0
    for colour, cost in costs.items():
        if colour and cost < (MISREAD if colour in position.players else NOTICEABLE):
            yield colour, 0.0 if colour in position.players else NEW_COLOUR if gone_round else SECOND_THOUGHT


def _stood(match: Game, player: str, cell: Cell, part: Part, stands: bool = False) -> tuple[Game, int]:
    """The game with a meeple on this part, and how many tiles late it is. Raises Illegal, unless it `stands`."""
    position, laid = match.position, turn_of(match, cell)
    abbot = position.setup.abbot and (part.kind == GARDEN or (part.kind == MONASTERY and not position.in_hand(player)))
    late = LateMeeple(player, cell, part.name, abbot, stands, not abbot and _has_only_the_large(position, player))
    tiles_since = len(position.board) - len(laid.turn.after.board) if laid else LATE_BY + 1
    if laid and tiles_since <= LATE_BY and not (laid.lay.meeple or laid.lay.recall):
        number, lay, before, _ = laid
        if tiles_since == 0 or before.turn in (None, player):
            large = not abbot and _has_only_the_large(before, player)
            lay = replace(lay, meeple=part.name, abbot=abbot, large=large, player=player, stands=stands or lay.stands)
            try:
                return rewritten(_abbot_known(match, player, abbot or large), number, lay), tiles_since
            except Illegal:
                if not stands:
                    raise
        elif not position.seating.fixed:
            return played(match, late), tiles_since
    if stands:
        return played(match, late), tiles_since
    if tiles_since == 0:
        raise Illegal("second-meeple", tr("Only one meeple may be placed in a turn."), marks([cell], "take"))
    raise Illegal("old-tile", tr("A meeple may go only on the tile just laid."), marks([cell], "take"))


def _has_only_the_large(position: Position, player: str) -> bool:
    """Sizes are settled apart from the stories, so that no foul rests on one. Here any figure in hand will do."""
    return position.large_in_hand(player) and not position.in_hand(player)


def _abbot_known(match: Game, player: str, placing_another: bool) -> Game:
    """An eighth figure means that one of those taken for monks is the abbot."""
    position = match.position
    if position.setup.abbot and not (placing_another or position.in_hand(player) or position.abbot_of(player)):
        for meeple in position.meeples:
            laid = turn_of(match, meeple.at)
            if laid and meeple.player == player and laid.lay.meeple == MONASTERY:
                return rewritten(match, laid.number, replace(laid.lay, abbot=True, large=False))
    return match


def _elsewhere(match: Game, land: Landscape, meeple: Meeple, stand: Stand) -> Iterator[MeepleStep]:
    """Until the next tile is laid, a meeple may be moved. After that, only its first sighting can have been wrong."""
    latest = meeple.at == match.position.last
    if latest or not _tiles_between(land, meeple.at, stand) or not land.evidence.by_hand(stand):
        for _, cell, part in places(match, land, stand)[:2]:
            if cell == meeple.at and stand in land.occupied:
                yield from _restood(match, land, stand, cell, part, TURN if latest else TAKE_BACK, bare=False)


def _tiles_between(land: Landscape, cell: Cell, stand: Stand | None) -> bool:
    """Whether a further tile had come by the time that a stand on this one last changed."""
    since = land.evidence.since
    return any(since(cell) < since(other) <= since(stand) for other in land.tiles)


def _restood(
    match: Game, land: Landscape, stand: Stand, cell: Cell, part: Part, cost: float, bare: bool
) -> Iterator[MeepleStep]:
    """A tile's turn with this figure as its meeple, in place of none if `bare`, or else of the one that it had."""
    laid = uncorrected_turn_of(match, cell)
    if laid and bool(laid.lay.meeple) != bare and not laid.lay.recall:
        for player, newcomer in _owners(match, land, stand):
            with suppress(Illegal):
                lay = replace(laid.lay, meeple=part.name, player=player)
                yield Step("revision", rewritten(match, laid.number, lay), cost + newcomer, (stand,))


def _lifted(story: Story[Position], land: Landscape, meeple: Meeple) -> Iterator[MeepleStep]:
    """What it may mean that a meeple has left a feature which the game has as unfinished."""
    match, evidence, position = story.match, land.evidence, story.match.position
    stand = land.last_stand(meeple.at)
    laid, sites = uncorrected_turn_of(match, meeple.at), (stand or meeple,)
    if not laid or not laid.lay.meeple or meeple in story.sites:
        return
    number, lay = laid.number, laid.lay
    with suppress(Illegal):
        bare = rewritten(match, number, replace(lay, meeple=None, abbot=False, large=False, player=None))
        if not evidence.by_hand(*sites):
            yield Step("revision", bare, LIFTED, sites)
        elif meeple.at == position.last and not _tiles_between(land, meeple.at, stand):
            yield Step("piece", bare, LIFTED, sites)
    if position.setup.abbot and lay.tile.parts[meeple.part].kind in (MONASTERY, GARDEN) and meeple.at != position.last:
        with suppress(Illegal):  # from above, an abbot looks like any meeple until it leaves early
            known = match if meeple.abbot else rewritten(match, number, replace(lay, abbot=True, large=False))
            yield Step("piece", _recalled(known, meeple.player), TURN, sites)
    # If it stood between two features and the other has just been finished, it was on that one.
    costs = land.place_costs(stand, meeple.at, lay.tile) if stand else {}
    for index, cost in costs.items():
        if index != meeple.part and cost - costs[meeple.part] < LIFTED - TURN:
            with suppress(Illegal):
                other = rewritten(match, number, replace(lay, meeple=lay.tile.parts[index].name))
                if all(each.at != meeple.at for each in other.position.meeples):
                    yield Step("revision", other, TURN + max(0.0, cost - costs[meeple.part]), sites)


def _recalled(match: Game, player: str) -> Game:
    number = len(match.turns)
    last, theirs = read_move(match.turns[-1].entry), match.after(number - 1).turn in (None, player)
    if isinstance(last, Lay) and theirs and not (last.meeple or last.recall):
        return rewritten(match, number, replace(last, recall=True, player=player))
    return played(match, LateRecall(player))
