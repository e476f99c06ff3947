"""What may happen to tiles: one is laid, taken back, seen to be another, or seen to have come in another order."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from companion.games.carcassonne.judging import wording
from companion.games.carcassonne.judging.appearance import Landscape
from companion.games.carcassonne.judging.likely import kind_of, opens_a_game, printed, rarity, without_shields
from companion.games.carcassonne.judging.reading import Reading
from companion.games.carcassonne.judging.turns import (
    Game,
    brought_by,
    followed_by,
    is_vouched_for,
    played,
    rewritten,
    turn_of,
)
from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.box import box, listed_under
from companion.games.carcassonne.rules.moves import Lay
from companion.games.carcassonne.rules.part import HUT
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.setup import EXPANSIONS, INNS_CATHEDRALS
from companion.games.carcassonne.rules.sides import Cell, beyond
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.decision import TOSS_UP
from companion.referee.evidence import MISREAD
from companion.referee.open_points import GUESSES, unsettled
from companion.referee.plain import Illegal
from companion.referee.stories import FOUL, NOTICEABLE, OPEN_TURNS, TAKE_BACK, TURN, Step, Story, taken_back
from companion.referee.verdict import Verdict
from companion.referee.words import tr

# Nats.
SECOND_THOUGHT = 0.5
"""For any change to what was announced, so that the referee does not waver between two equal stories."""
SURE_OF_HUT = 4.0
"""No picture of a printed hut was ever trained on, so a river tile must be plainly with or without one."""
READINGS = 3
"""So many readings of one tile are tried."""

TileStep = Step[Position]


def tile_steps(story: Story[Position], land: Landscape, reading: Reading) -> Iterator[TileStep]:
    match, board = story.match, story.match.position.board
    new = [cell for cell in land.tiles if not board.at(cell)]
    # Take-backs and revisions come first in a story. Other orders give the same result, and cost time to search.
    if nothing_added := all(step.kind in ("takeback", "revision") for step in story.steps):
        yield from _take_back(match, land)
        yield from _mended_late(story, land)
    if len(new) <= OPEN_TURNS and not (story.last and story.last.kind == "takeback" and not new):
        left = tiles_left(match.position) if new else Counter()
        for cell in new:
            yield from _lays(story, land, reading, cell, left)
    if story.misfit and nothing_added:
        yield from _other_readings(story, land, reading, new)
    if story.misfit:
        yield from _other_orders(story, land)


def tiles_left(position: Position) -> Counter[Tile]:
    """Copies still in the box of each kind. Any river may open a game, and a river tile may turn up in any."""
    left = Counter(dict.fromkeys(printed(), 0 if position.board else 1))
    left.update(dict.fromkeys(map(kind_of, position.board.values()), 0))
    for tile, copies in box(position).left.items():
        left[kind_of(tile)] += copies
    if position.setup.inns_cathedrals:  # Its printings differ, and we may not have been told which this is.
        left.update({kind: 1 for kind in map(kind_of, listed_under(INNS_CATHEDRALS)) if kind not in left})
    return left


def _take_back(match: Game, land: Landscape) -> Iterator[TileStep]:
    cell = match.position.last
    if cell is None or land.evidence.cost(cell, match.position.board[cell].plain) < NOTICEABLE:
        return
    if (laid := turn_of(match, cell)) and not (cell in land.tiles and is_vouched_for(laid.turn)):
        yield Step("takeback", taken_back(match, len(match.turns) - laid.number + 1), TAKE_BACK, (cell,))


def _mended_late(story: Story[Position], land: Landscape) -> Iterator[TileStep]:
    """A foul that the referee let stand by itself, since play seemed to go on, has been taken off after all."""
    match = story.match
    for cell in set(match.position.board).intersection(story.differences) if unsettled(match, *GUESSES) else ():
        laid = cell not in land.tiles and turn_of(match, cell)
        if laid and laid.lay.stands and not is_vouched_for(laid.turn):
            with suppress(Illegal):
                without = followed_by(match.up_to(laid.number - 1), match.turns[laid.number :])
                yield Step("revision", without, TAKE_BACK, (cell,))


def _lays(
    story: Story[Position], land: Landscape, reading: Reading, cell: Cell, left: Counter[Tile]
) -> Iterator[TileStep]:
    match, seen = story.match, reading.tiles.get(cell)
    if seen is None or (not match.position.board and len(land.tiles) == 1 and not opens_a_game(seen.likeliest)):
        return  # any other tile that lies alone may only have been drawn or dropped
    priors = {tile: 0.0 if seen.taught else rarity(tile, left) for tile in readings(land, reading, cell)}
    totals = {tile: prior + land.evidence.cost(cell, tile.plain) for tile, prior in priors.items()}
    fitting = sorted((tile for tile in totals if not match.position.board.clashes(cell, tile)), key=totals.__getitem__)
    for tile in sorted(totals, key=totals.__getitem__):
        odd_start = not match.position.board and not opens_a_game(tile)
        cost = TURN + priors[tile] + (TURN if odd_start else 0)
        try:
            laid = played(match, Lay(tile, cell), confirmed=seen.taught)
        except Illegal as foul:
            if totals[tile] == min(totals.values()):
                yield from _foul(story, reading, Lay(tile, cell, stands=True), foul, cost)
        else:
            rivals = {other: totals[other] - totals[tile] for other in fitting}
            yield Step("turn", laid, cost, (cell,), _question(match, reading, cell, tile, rivals, left))


def _foul(story: Story[Position], reading: Reading, lay: Lay, foul: Illegal, cost: float) -> Iterator[TileStep]:
    match, board = story.match, story.match.position.board
    clashing = [beyond(lay.at, side) for side in board.clashes(lay.at, lay.tile)]
    with suppress(Illegal):
        stood = played(match, lay)
        if clashing and all(board.clashes(other, board[other]) for other in clashing):
            # That neighbour fitted nothing else either, so it was let stand or misread. Nobody is blamed twice.
            yield Step("turn", stood, cost + FOUL, (lay.at,))
        elif not story.has_foul:
            # A hand may hide the tile that joins it to the board or the river.
            unseen = () if clashing else tuple(reading.hidden - set(board))
            # The picture's edge may cut a tile, or hide the one that it was laid against.
            cut = any(beyond(cell, side) in reading.outside for cell in (lay.at, *clashing) for side in "NESW")
            verdict = wording.tile_foul(match, reading, lay, foul)
            yield Step("turn", stood, cost + FOUL, (lay.at,), verdict, depends_on=unseen, shaky=cut)


def _question(
    match: Game, reading: Reading, cell: Cell, tile: Tile, rivals: dict[Tile, float], left: Counter[Tile]
) -> Verdict | None:
    """`rivals` has the readings that fit, with how much more each costs than this one."""
    if reading.tiles[cell].taught or min(rivals.values(), default=0) < 0:
        return None
    close = [other for other, cost in rivals.items() if cost < SURE_OF_HUT]
    if expansion := brought_by(tile, match.position.setup):
        doubt = tr("This may be a tile of {expansion}.", expansion=EXPANSIONS[expansion])
        return wording.is_it(match, reading, cell, close, doubt) if len(close) > 1 else None
    if kind_of(tile) not in left:
        close += [twin for twin in [without_shields(tile)] if twin not in close]  # trade goods look like shields
        doubt = tr("I do not know this tile, and the score will leave out any rules of its own.")
        return wording.is_it(
            match, reading, cell, close, tr("This may be a tile of Fish Huts.") if tile.has(HUT) else doubt
        )
    # What leaves the sides as they are can wait, as an open point. What a meeple hides will show once it has gone.
    toss_up = [other for other, cost in rivals.items() if cost < TOSS_UP]
    if len({other.sides for other in toss_up}) > 1 and not reading.is_covered(cell):
        return wording.which(match, reading, cell, toss_up)
    return None


def _other_readings(story: Story[Position], land: Landscape, reading: Reading, new: list[Cell]) -> Iterator[TileStep]:
    """Any earlier tile may have been misread. Its picture, a neighbour, a meeple or the box may show it."""
    match, evidence, board = story.match, land.evidence, story.match.position.board
    kinds, in_the_box = Counter(kind_of(land.tiles[cell]) for cell in new), tiles_left(match.position)
    clashing = (beyond(at, side) for at in new for t in readings(land, reading, at) for side in board.clashes(at, t))
    suspects = {*story.misfit, *clashing, *(stand.cell for stand in land.roll_call(match).unclaimed)}
    for cell, tile in board.items():
        if cell not in suspects and kinds[kind_of(tile)] <= max(0, in_the_box[kind_of(tile)]):
            continue
        # Each reading means playing the game again, so those that cannot fit are left out first.
        others = rival_readings(land, reading, board, cell)
        if not others or cell in story.sites or not (laid := turn_of(match, cell)) or is_vouched_for(laid.turn):
            continue
        first, covered = land.sightings.first[cell]
        left = in_the_box.copy()
        left[kind_of(tile)] += 1
        left.subtract(kind_of(land.tiles[each]) for each in new if kind_of(land.tiles[each]) == kind_of(tile))
        for other in others:
            # The look that it was announced on counts too, unless a meeple spoilt it.
            first_look = 0.0 if covered else min(first.cost(other), NOTICEABLE) - evidence.cost(cell, other.plain)
            spare = rarity(other, left) - (0.0 if kind_of(tile) in kinds else rarity(tile, left))
            cost = SECOND_THOUGHT + max(0.0, first_look) + max(spare, -MISREAD)
            if story.can_afford(cost + evidence.cost(cell, other.plain)):  # It takes a replay of every later turn.
                with suppress(Illegal):
                    retold = rewritten(match, laid.number, with_tile(match, land, laid.lay, other))
                    yield Step("revision", retold, cost, (cell,))


def with_tile(match: Game, land: Landscape, lay: Lay, tile: Tile) -> Lay:
    """A turn with another tile, and its meeple on the part of that tile where it was seen."""
    stand = next((stand for meeple, stand in land.roll_call(match).found.items() if meeple.at == lay.at), None)
    stand = stand or land.last_stand(lay.at)  # It may have hidden the tile, and gone home with the points.
    if lay.meeple and stand and not (tile.sides == lay.tile.sides and tile.find(lay.meeple) is not None):
        costs = land.place_costs(stand, lay.at, tile)
        lay = replace(lay, meeple=tile.parts[min(costs, key=costs.__getitem__)].name)
    return replace(lay, tile=tile, stands=False)


def _other_orders(story: Story[Position], land: Landscape) -> Iterator[TileStep]:
    """One of the open turns may have been the last, if no later tile was seen to come after it."""
    match, evidence = story.match, land.evidence
    if any(step.kind == "revision" for step in story.steps) or story.objection_at is not None:
        return
    later: list[Cell] = []
    for number in range(len(match.turns), max(0, len(match.turns) - OPEN_TURNS), -1):
        cell = match.after(number).last
        if cell is None or cell in later or is_vouched_for(match.turns[number - 1]) or not turn_of(match, cell):
            return
        came = land.sightings.came.get(cell, -math.inf)
        in_any_order = all(other in land.tiles and came > evidence.sites[other].not_before for other in later)
        moved_there = cell not in land.tiles and not any(evidence.came_before(other, cell) for other in later)
        if later and (in_any_order or moved_there):
            with suppress(Illegal):
                head = match.up_to(number - 1)
                swapped = followed_by(head, (*match.turns[number:], match.turns[number - 1]))
                yield Step("revision", swapped, SECOND_THOUGHT, (cell,))
        later.append(cell)


def rival_readings(land: Landscape, reading: Reading, board: Board, cell: Cell) -> list[Tile]:
    """What else a laid tile may be, and fit its neighbours no worse."""
    tile = board[cell]
    others = (other for other in readings(land, reading, cell) if other.plain != tile.plain)
    return [other for other in others if len(board.clashes(cell, other)) <= len(board.clashes(cell, tile))]


def readings(land: Landscape, reading: Reading, cell: Cell) -> list[Tile]:
    """The likeliest few, each with the decoration that it was seen with."""
    seen = reading.tiles.get(cell)
    if seen is None or cell not in land.tiles:
        return []
    costs = land.evidence.sites[cell].costs
    return [tile for tile in seen.distinct() if costs.get(tile.plain, MISREAD) < MISREAD][:READINGS]
