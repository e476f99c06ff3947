"""Penguins that the camera does not see. Each gets a guessed cell, and another as soon as the play needs that."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from companion.games.fish.judging.appearance import Changes, Ice, mask_of
from companion.games.fish.judging.reading import GAP, Contents
from companion.games.fish.record import read_move, write_move
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Move, Position
from companion.referee.log import Edit, Play
from companion.referee.match import Match
from companion.referee.open_points import GUESSES, listed_points, unsettled
from companion.referee.plain import BadInput, Illegal
from companion.referee.stories import FOUL, TAKE_BACK, TIE_BREAK, TURN, Step, Story, taken_back

UNSEEN = "unseen-figure"
"""The kind of open point."""
# Nats for a penguin on a cell that shows none.
STIRRED = 2.5
"""Where a hand has changed the cell's picture. With the next player's turn it is still cheaper than a foul."""
GUESSED = 6.0
"""With no such sign. It is dearer than a foul, but near enough to keep that from being called."""
ELSEWHERE = 3.0
"""For another guess. It is only worked out where no plain turn explains the table."""

Game = Match[Position]


def placings(story: Story[Position], ice: Ice, changes: Changes) -> Iterator[Step[Position]]:
    """The next placing, or one of the first round, whose seat nobody has known of since."""
    match, position = story.match, story.match.position
    if not position.placing or position.placed != len(match.turns) or any(step.guessed for step in story.steps):
        return
    entries, placers = [turn.entry for turn in match.turns], match.owners()
    placed = [position.board.named.get(entry) if isinstance(entry, str) else None for entry in entries]
    if None in placed or not story.can_afford(STIRRED + TURN):
        return
    colours = dict.fromkeys([*position.players, *(ice.labels[cell].penguin for cell in cells(changes.arrived))])
    free = mask_of(cell for cell in cells(position.free) if position.board.fish[cell] == 1)
    free = free if position.switches.place_on_one_fish else position.free
    # A move that has been made since did not go through it.
    ways = (position.board.between(start, end) for start in cells(changes.left) for end in cells(changes.arrived))
    free &= ~sum({1 << cell for way in ways for cell in way or () if cell is not None})
    showing = set(cells(ice.penguins))
    first_round = () if story.steps else range(len(position.players) + 1)
    for index, colour in product({*first_round, len(placed)}, colours):
        owners = [*placers[:index], colour, *placers[index:]]
        seats = list(dict.fromkeys(owners))
        if any(owner != seats[n % len(seats)] for n, owner in enumerate(owners)):
            continue
        came = [ice.evidence.since(cell) if cell in showing else None for cell in placed]
        times = max(filter(None, came[:index]), default=0.0), min(filter(None, came[index:]), default=ice.evidence.t)
        if (cell := _guess(ice, position, colour, free & ice.unshown, times)) is None:
            continue
        a_turn_behind = colour in position.players and unsettled(match, *GUESSES) and not ice.unseen(position)
        cost = STIRRED if a_turn_behind or ice.was_stirred_alone(cell, *times) else GUESSED
        # One more penguin, or one more player, is less likely than the wrong colour for one that was seen.
        doubly = bool(ice.unseen(position)) or not (colour in position.players or position.seats_open)
        for end in (cell, *cells(free & changes.vanished)):
            with suppress(Illegal, BadInput):
                plays = map(Play, (*entries[:index], position.board.names[end], *entries[index:]))
                retold = taken_back(match, len(placed)).apply(Edit({"players": seats}), *plays)
                yield Step("revision", retold, cost + FOUL * (doubly and cost == GUESSED), (end,), guessed=True)


def moves(match: Game, ice: Ice, changes: Changes) -> Iterator[Step[Position]]:
    """A penguin has gone with its tile and shows nowhere, or play has gone on past one outside the picture."""
    position, evidence = match.position, ice.evidence
    if position.placing or not (player := position.turn):
        return
    gone = mask_of(cell for cell in cells(changes.left) if ice.labels.get(cell) == GAP)
    for start in cells(position.penguins[position.seat] & (gone | ice.outside * bool(changes.arrived))):
        reach = mask_of(position.reach(start))
        known = not ice.ever_shown >> start & 1
        times = evidence.since(*cells(ice.penguins & sum(position.penguins))), evidence.t
        places = reach & (ice.outside if ice.outside & reach and not known else ice.unshown | ice.outside)
        if reach & ice.handled or (end := _guess(ice, position, player, places, times)) is None:
            continue
        if known or ice.outside >> end & 1:
            cost = TURN / 2
        elif ice.unseen(position) or any(ice.labels[cell].penguin == player for cell in cells(changes.arrived)):
            continue  # Several that go at once are being packed up, and one that shows elsewhere is not unseen.
        else:
            cost = STIRRED if ice.was_stirred_alone(end, *times) else GUESSED
        after = match.apply(Play(write_move(position.board, Move(start, end))))
        yield Step("turn", after, TURN + cost, (end, start), guessed=True)


def second_guesses(story: Story[Position], ice: Ice, changes: Changes) -> Iterator[Step[Position]]:
    """A tile that goes, a penguin that shows, or a move through the guessed cell says that the guess was wrong."""
    match, position = story.match, story.match.position
    for cell in cells(ice.unseen(position) | ice.outside & ~ice.ever_shown & (sum(position.penguins) | position.stood)):
        shown = changes.vanished | changes.arrived
        for among, cost in ((shown, TAKE_BACK), (ice.unshown | ice.outside, ELSEWHERE)):
            for end, game in elsewhere(match, cell, among) if story.can_afford(cost + TURN) else ():
                hemmed_in = TIE_BREAK / (1 + (position.board.neighbours[end] & position.free).bit_count())
                yield Step("revision", game, cost + hemmed_in, (end,))


def elsewhere(match: Game, cell: int, among: int, told: bool = False) -> Iterator[tuple[int, Game]]:
    """The game with the penguin that came to a cell on each other one, where all the later turns allow it."""
    if not (number := guessed_turn(match, cell)):
        return
    board, head = match.position.board, replace(match, turns=match.turns[: number - 1], closed=None)
    start = read_move(board, str(match.turns[number - 1].entry)).start
    later = match.plays[number:]
    for move in head.position.moves():
        if move.start == start and move.end != cell and among >> move.end & 1:
            with suppress(Illegal):
                yield move.end, head.apply(Play(write_move(board, move), told), *later)


def guessed_turn(match: Game, cell: int) -> int | None:
    """The number of the turn that brought a penguin to a cell, unless the players have vouched for that."""
    name = match.position.board.names[cell]
    if any((point.id, point.state) == (f"{UNSEEN}@{name}", "settled") for point in listed_points(match)):
        return None
    turns = ((n, turn) for n, turn in enumerate(match.turns, 1) if isinstance(turn.entry, str) and not turn.corrected)
    return next((n for n, turn in turns if str(turn.entry).rpartition("-")[2] == name), None)


def _guess(ice: Ice, position: Position, player: str, among: int, times: tuple[float, float]) -> int | None:
    """Failing any sign, the cell with the most ice round it, so that no guess puts a player out of the game."""

    def likelihood(cell: int) -> tuple[bool, bool, float, int]:
        alone, stirred = ice.was_stirred_alone(cell, *times), ice.was_stirred(cell, *times)
        room = (position.board.neighbours[cell] & position.free).bit_count()
        return alone, stirred, -ice.evidence.cost(cell, Contents(True, player)), room

    return max(cells(among), key=likelihood, default=None)
