"""The fish game's open points: when they open and close, and how they are put to the players."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from companion.games.fish.judging.appearance import Ice
from companion.games.fish.judging.steps import is_contested, is_walk
from companion.games.fish.judging.unseen import UNSEEN, elsewhere, guessed_turn
from companion.games.fish.record import so_many_fish
from companion.games.fish.rules.board import BOX, cells
from companion.games.fish.rules.position import Position
from companion.referee.log import Close, Edit
from companion.referee.match import Match
from companion.referee.open_points import Answer, OpenPoint, Question, listed_points, plain_question, revised, unsettled
from companion.referee.plain import BadInput, Illegal, who
from companion.referee.stories import Story, taken_back
from companion.referee.words import joined, located, tr

Game = Match[Position]
COUNT = "tile-value"


def count_point(match: Game, cell: int, player: str | None) -> OpenPoint:
    """Its option is the count that the game goes by, so that a correction by hand shows."""
    board = match.position.board
    return OpenPoint(
        kind=COUNT, cells=(board.names[cell],), player=player, turn=len(match.turns), options=(str(board.fish[cell]),)
    )


def with_counts(match: Game, doubts: Mapping[int, int], looked_at: int) -> Game:
    """Opens the doubtful tiles that count for somebody, and closes those of `looked_at` that are no longer doubtful."""
    position, named = match.position, match.position.board.named
    points = {named.get(point.cells[0]): point for point in listed_points(match) if point.kind == COUNT and point.cells}
    cleared = [point for cell, point in points.items() if cell in set(cells(looked_at)) - doubts.keys()]
    match = revised(match, closing=cleared)
    for cell, fish in doubts.items():
        owner, point = _owner(position, cell), points.get(cell)
        started_on = position.switches.place_on_one_fish and any(
            turn.entry == position.board.names[cell] for turn in match.turns
        )
        if not owner or (started_on and fish == 1) or _is_counted(match, cell, point):
            continue
        if fish != position.board.fish[cell] and not started_on and position.owner(cell) is None:
            with suppress(Illegal, BadInput):
                match = match.apply(Edit({"board": match.position.board.with_fish(cell, fish)}))
                match = revised(match, closing=[point] if point else [])
        match = revised(match, [count_point(match, cell, owner)])
    return revised(match, [OpenPoint(kind="box")]) if _exceeds_the_box(match) else match


def with_sweeping(match: Game, story: Story[Position], ice: Ice) -> Game:
    """Tiles that go into the box can spell out moves. Those that showed no penguin are open until play goes on."""
    for index, step in enumerate(story.steps):
        if not is_walk(step) or len(step.match.turns) > len(match.turns):
            continue
        before = story.before(index)
        if (ice.penguins | ice.strays | ice.visited) >> step.sites[0] & 1:
            match = revised(match, closing=unsettled(match, "swept"))
        elif len(step.sites) > 1 and is_contested(before.position, step.sites[1]) and not unsettled(match, "swept"):
            names = tuple(before.position.board.names[cell] for cell in step.sites[:2])
            player = step.match.last_account().player
            match = revised(match, [OpenPoint(kind="swept", cells=names, player=player, turn=len(before.turns))])
    return match


def with_penguins(match: Game, ice: Ice) -> Game:
    """Opens the penguins that are guessed, and closes those that have shown or moved on."""
    position, names = match.position, match.position.board.names
    turns = ((cell, guessed_turn(match, cell)) for cell in cells(ice.unseen(position)))
    found = [OpenPoint(kind=UNSEEN, cells=(names[c],), player=_owner(position, c), turn=n) for c, n in turns if n]
    still = {*(point.cells for point in found), *((names[cell],) for cell in cells(ice.hidden))}
    match = revised(match, found, [point for point in unsettled(match, UNSEEN) if point.cells not in still])
    if position.placed != len(match.turns):  # Somebody has moved.
        return match
    odd = [(cell, player) for player in position.players for cell in ice.miscoloured(position, player)]
    return revised(match, (OpenPoint(kind="whose-figure", cells=(names[c],), player=player) for c, player in odd))


def question(match: Game, point: OpenPoint) -> Question | None:
    if point.kind == COUNT:
        return _how_many_fish(match, point)
    if point.kind == "swept":
        return _swept(match, point)
    if point.kind == UNSEEN:
        return _where(match, point)
    if point.kind == "whose-figure":
        return plain_question(match, point, tr("I could not make out the colour of this penguin."))
    if point.kind == "box":
        reason = tr("The fish on this board do not add up to one box, so I may have miscounted a tile.")
        return plain_question(match, point, reason) if _exceeds_the_box(match) else None
    return plain_question(match, point)


def _how_many_fish(match: Game, point: OpenPoint) -> Question | None:
    position, board = match.after_last_turn, match.position.board
    cell = board.named.get(point.cells[0]) if point.cells else None
    if cell is None or _is_counted(match, cell, point) or not (owner := _owner(position, cell)):
        return None
    answers, name = [], board.names[cell]
    for fish in BOX:
        with suppress(Illegal, BadInput):
            counted = match if fish == board.fish[cell] else match.apply(Edit({"board": board.with_fish(cell, fish)}))
            answers.append(Answer(f"fish-{fish}", so_many_fish(fish), counted))
    text = located(
        tr("How many fish has {player}'s tile from {cell}?", player=who(owner), cell=name),
        tr("How many fish has this tile of {player}'s?", player=who(owner)),
    )
    just_won = bool((match.after(max(0, len(match.turns) - 1)).ice & ~position.ice) >> cell & 1)
    point = point.model_copy(update={"player": owner})
    return Question(point, text, tuple(answers), timely=just_won) if len(answers) > 1 else None


def _where(match: Game, point: OpenPoint) -> Question | None:
    board = match.position.board
    cell = board.named.get(point.cells[0]) if point.cells else None
    if cell is None or not (sum(match.position.penguins) | match.position.stood) >> cell & 1:
        return None
    others = elsewhere(match, cell, match.after_last_turn.free, told=True)
    games = {cell: match} | {end: replace(game, closed=None if game.over else match.closed) for end, game in others}
    answers = (Answer(name, joined(name), game, name) for end, game in games.items() for name in [board.names[end]])
    text = tr("I cannot see one of {player}'s penguins. Tap where it stands.", player=who(point.player or ""))
    timely = len(match.turns) - point.turn < len(match.position.players)
    return Question(point, text, tuple(answers), unknown=True, timely=timely)


def _swept(match: Game, point: OpenPoint) -> Question | None:
    if not 0 < point.turn < len(match.turns) or not match.over:
        return None
    stopped = taken_back(replace(match, closed=None), len(match.turns) - point.turn).apply(Close("ended"))
    text = tr("I did not see the last moves, only their tiles go. Were they played?")
    return Question(
        point,
        text,
        (Answer("played", tr("They were played"), match), Answer("swept", tr("We were packing up"), stopped)),
    )


def _owner(position: Position, cell: int) -> str | None:
    """Who has won a tile, or stands on it."""
    seats = zip(position.players, position.won, position.penguins, strict=True)
    return next((player for player, pile, own in seats if (pile | own) >> cell & 1), None)


def _is_counted(match: Game, cell: int, point: OpenPoint | None) -> bool:
    """Whether the players have said how many fish a tile has, by an answer or by a correction."""
    return bool(point and (point.state == "settled" or point.options != (str(match.position.board.fish[cell]),)))


def _exceeds_the_box(match: Game) -> bool:
    """Only of a whole box, or one that lacks a tile: people also play with part of one, or with two."""
    board = match.position.board
    if match.header.get("joined") or not 0 <= sum(BOX.values()) - board.tiles.bit_count() <= 1:
        return False
    open_cells = {cell for point in unsettled(match, COUNT) for cell in point.cells}
    sure = Counter(board.fish[cell] for cell in cells(board.tiles) if board.names[cell] not in open_cells)
    return bool(sure - Counter(BOX))
