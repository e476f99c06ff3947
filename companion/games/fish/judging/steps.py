"""What may come next at a fish table: a placing, a move, a scoop, a take-back, or another order of the seats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, permutations, product, zip_longest
from typing import Any

from companion.games.fish.coach.floe import best_haul
from companion.games.fish.judging import unseen, wording
from companion.games.fish.judging.appearance import Changes, Ice, mask_of
from companion.games.fish.judging.reading import GAP, TILE, Contents
from companion.games.fish.record import write_move
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import PENGUINS, Move, Position
from companion.referee.decision import SURE_OF_TURN
from companion.referee.evidence import MISREAD
from companion.referee.log import Edit, Play
from companion.referee.match import Match, Turn
from companion.referee.open_points import GUESSES, unsettled
from companion.referee.plain import BadInput, Entry, Illegal, Mark
from companion.referee.stories import (
    FOUL,
    NOTICEABLE,
    OPEN_TURNS,
    PLAYED_ON,
    TAKE_BACK,
    TIE_BREAK,
    TURN,
    Step,
    Story,
    taken_back,
)
from companion.referee.words import tr

SCOOP = 1.5
"""Nats, on top of nearly a turn for each tile: a walk is likelier for a small floe, and a scoop for a large one."""
MOST_TAKEN_BACK = 3 * OPEN_TURNS
"""Turns: three rounds of four players."""

FishStep = Step[Position]


def steps(story: Story[Position], ice: Ice) -> Iterator[FishStep]:
    match, changes = story.match, ice.changes(story.match.position)
    position = match.position
    undone = max(0, len(story.start.turns) - len(story.before(min(1, len(story.steps))).turns))
    if not story.steps and story.misfit:
        yield from _take_backs(story, ice, changes)
        yield from _placed_otherwise(match, ice)
        yield from () if changes.left else _one_colour_misread(match, ice)
    if not position.over:
        yield from _turns(story, ice, changes, undone)
    if story.misfit and not undone:
        yield from unseen.placings(story, ice, changes)
        yield from unseen.moves(match, ice, changes)
        yield from () if story.steps else unseen.second_guesses(story, ice, changes)


def _turns(story: Story[Position], ice: Ice, changes: Changes, undone: int) -> Iterator[FishStep]:
    match, position = story.match, story.match.position
    # One foul at a time, and none among turns that were taken back and played again.
    fouls = not story.has_foul and not undone
    again = FOUL * (undone > 1 or bool(undone and any(map(is_walk, story.steps))))
    for step in (*_placings(match, ice, changes, fouls), *_moves(match, ice, changes, fouls)):
        extra = again + FOUL * _skips_a_tile(story, step, ice) + _out_of_order(story, step, ice)
        if ice.hidden and is_alone(position) and len(step.sites) == 2:
            # The last player left makes many moves in one reach, and a stop on the way shows only by its tile.
            step = replace(step, depends_on=(*step.depends_on, *stops(position, step, ice.hidden)))
        yield replace(step, cost=step.cost + extra) if extra else step
    if changes.vanished and not position.placing:
        for step in scoops(match, changes, standing_too=not (story.steps or changes.forgotten)):
            if _follows_a_walk_on_own_ice(story, step):
                continue
            # What was taken for a penguin's last move may turn out to have been a scoop, and no turn.
            retold = undone == len(story.steps) == 1 and _final(step.match) == _final(story.start)
            yield replace(step, cost=TURN / 2 - TAKE_BACK) if retold else step


def _follows_a_walk_on_own_ice(story: Story[Position], scoop: FishStep) -> bool:
    """The scoop from where the walk began shows the same table, and throws no fish away."""
    return any(
        is_walk(step)
        and len(step.sites) == 2
        and step.sites[0] in scoop.sites
        and not is_contested(story.before(index).position, step.sites[1])
        for index, step in enumerate(story.steps)
    )


def _out_of_order(story: Story[Position], step: FishStep, ice: Ice) -> float:
    """For a turn that was seen before one that is told first. If that goes on, the referee is a turn behind."""
    earlier = (turn.sites[0] for turn in story.turns)
    if not ice.penguins >> step.sites[0] & 1 or not any(ice.evidence.came_before(step.sites[0], at) for at in earlier):
        return 0.0
    return FOUL + PLAYED_ON + TURN if unsettled(story.start, *GUESSES) else PLAYED_ON * story.match.position.placing


def _skips_a_tile(story: Story[Position], step: FishStep, ice: Ice) -> bool:
    """Whether a penguin goes on from a stop where it was never seen, and its first tile is left lying."""
    stop = step.sites[-1]
    unseen_stop = len(step.sites) == 2 and not (ice.visited | ice.tiles) >> stop & 1
    walks = filter(is_walk, story.steps)
    return unseen_stop and any(walk.sites[0] == stop and ice.tiles >> walk.sites[-1] & 1 for walk in walks)


def is_alone(position: Position) -> bool:
    return len(position.retired) == len(position.players) - 1


def stops(position: Position, move: FishStep, among: int) -> list[int]:
    """The cells at which one move could have been broken into two."""
    end, start = move.sites
    return [stop for stop in position.reach(start) if among >> stop & 1 and end in position.reach(stop)]


def is_walk(step: FishStep) -> bool:
    return step.kind == "turn" and step.can_stand and "scoop" not in step.match.turns[-1].entry


def is_contested(position: Position, penguin: int) -> bool:
    """Whether another player can still get to the ice that a penguin can."""
    own = position.penguins[position.owner(penguin) or 0]
    return position.private_floe(_sharing_ice(position, penguin, own)) is None


def scoops(match: Match[Position], changes: Changes, standing_too: bool) -> Iterator[FishStep]:
    """Floes that their only owner is picking up, without playing the moves."""
    position = match.position
    for seat, own in enumerate(position.penguins):
        for team in {_sharing_ice(position, cell, own) for cell in cells(own) if not position.is_stuck(cell)}:
            floe = position.private_floe(team)
            if floe is None or floe & changes.arrived or not (taken := floe & changes.vanished):
                continue
            lifted = not team & ~changes.left
            if lifted or (standing_too and taken == floe and floe.bit_count() > 1):
                paths = best_haul(position, team).paths
                names = [[position.board.names[cell] for cell in path] for path in paths]
                after = _then(match, {"scoop": names, "player": position.players[seat]}, position.scoop(seat, paths))
                cost = SCOOP + (TURN - TIE_BREAK / 3) * taken.bit_count() + TURN * (not lifted)
                yield Step("turn", after, cost, (*cells(taken), *cells(team)), depends_on=tuple(cells(floe)))


def _take_backs(story: Story[Position], ice: Ice, changes: Changes) -> Iterator[FishStep]:
    match = story.match
    # Once tiles are won, only something put on the board shows a take-back. Packing up takes things off.
    put_back = changes.arrived | changes.forgotten | ice.strays & ~match.position.ice
    if any(match.position.won) and not put_back and not any(ice.penguins >> cell & 1 for cell in story.differences):
        return
    for undone in range(1, min(len(match.turns) - bool(match.header.get("joined")), MOST_TAKEN_BACK) + 1):
        earlier = taken_back(match, undone)
        touched = _touched(earlier.position, match.after(len(earlier.turns) + 1))
        if not touched or (undone > 1 and not any(touched >> cell & 1 for cell in story.misfit)):
            continue
        if earlier.position.placed < len(earlier.position.players) and not match.header.get("joined"):
            earlier = _seated(earlier, earlier.position.players[: earlier.position.placed])  # the rest may not play
        sites = _touched(earlier.position, match.position) & ~match.position.stood or touched
        by_hand = ice.evidence.by_hand(*cells(sites))
        yield Step("takeback" if by_hand else "revision", earlier, undone * TAKE_BACK, tuple(cells(sites)))


def _placed_otherwise(match: Match[Position], ice: Ice) -> Iterator[FishStep]:
    """The placing told afresh, in any order of seats: penguins that came between two views have no known order."""
    position, evidence = match.position, ice.evidence
    if not match.turns or position.placed != len(match.turns) or match.header.get("joined"):
        return
    known = {cell: position.players[position.owner(cell) or 0] for cell in cells(sum(position.penguins))}
    seen = {cell: player for cell, player in known.items() if ice.hidden >> cell & 1}
    seen |= {cell: ice.labels[cell].penguin for cell in cells(ice.penguins)}
    players = list(dict.fromkeys([*position.players, *seen.values()]))
    teams = {player: sorted((cell for cell in seen if seen[cell] == player), key=evidence.since) for player in players}
    changed = [cell for cell in {*known, *seen} if known.get(cell) != seen.get(cell)]
    lifted = mask_of(cell for cell in changed if cell in known and evidence.by_hand(cell))
    undone = sum(bool(lifted & sum(turn.after.penguins)) for turn in match.turns)
    seats = [player for player in players if teams[player]]
    for order in permutations(seats) if changed and len(seats) <= max(PENGUINS) else ():
        laps = zip_longest(*(teams[player] for player in order))
        placings = [cell for lap in laps for cell in lap if cell is not None]
        if any(evidence.came_before(b, a) and evidence.by_hand(a) for a, b in combinations(placings, 2)):
            continue
        with suppress(Illegal, BadInput):
            plays = (Play(position.board.names[cell]) for cell in placings)
            retold = Match.open(match.rules, {**match.header, "players": list(order)}, plays)
            if all(order[retold.position.owner(cell) or 0] == seen[cell] for cell in placings):
                new = [cell for cell in changed if cell not in known]
                # Where no hand has been, the earlier looks would have to be the misread.
                misread = sum(MISREAD - evidence.sites[cell].cap for cell in changed if not evidence.by_hand(cell))
                moved = sum(one != other for one, other in zip(order, players, strict=False))
                cost = TURN / 2 + TIE_BREAK * moved + TAKE_BACK * undone + misread
                cost += sum(TURN + _faintness(ice, cell) for cell in new)
                yield Step("revision", retold, cost, tuple(changed))


def _one_colour_misread(match: Match[Position], ice: Ice) -> Iterator[FishStep]:
    """The placing as it goes round a smaller or larger table, if one penguin has shown in another's colour."""
    position = match.position
    if not position.placing or position.placed != len(match.turns) or match.header.get("joined") or ice.hidden:
        return
    placed = sorted(cells(ice.penguins), key=ice.evidence.since)
    colours = [ice.labels[cell].penguin for cell in placed]
    for count in (count for count in PENGUINS if count < len(placed)):
        # Of two that differ the later counts, since one in the first round may have taken a seat that is nobody's.
        seats = [Counter(reversed(colours[seat::count])).most_common(1)[0][0] for seat in range(count)]
        odd = sum(colour != seats[n % count] for n, colour in enumerate(colours))
        if odd == 1 and tuple(seats) != position.players:
            with suppress(Illegal, BadInput):
                plays = (Play(position.board.names[cell]) for cell in placed)
                retold = _seated(taken_back(match, len(match.turns)), seats).apply(*plays)
                suspect = count < len(position.players) or unsettled(match, *GUESSES)
                yield Step("revision", retold, 0.0 if suspect else TAKE_BACK, (placed[-1],))


def _placings(match: Match[Position], ice: Ice, changes: Changes, fouls: bool) -> Iterator[FishStep]:
    position = match.position
    if not position.placing:
        return
    for cell in cells(changes.arrived):
        for seen, cost in ice.evidence.sites[cell].costs.items():
            if seen.penguin and seen.tile and cost < FOUL:
                for step in _placing(match, cell, seen.penguin, fouls and not cost):
                    yield replace(step, cost=step.cost + _faintness(ice, cell))
    # A penguin may be under a hand, placed and moved on between two views, or read in the wrong colour.
    hidden = ice.hidden & position.free & mask_of(move.end for move in position.moves()) if changes.arrived else 0
    for cell in (*cells(changes.vanished | changes.arrived), *islice(cells(hidden), 1)):
        if position.turn and (changes.arrived >> cell & 1 or not position.seats_open):
            yield from _placing(match, cell, position.turn, fouls=False)


def _faintness(ice: Ice, cell: int) -> float:
    """A faint penguin that came together with another is likelier its shadow, or its head."""
    evidence = ice.evidence
    together = any(evidence.since(other) == evidence.since(cell) for other in cells(ice.penguins) if other != cell)
    return together * max(0.0, NOTICEABLE - evidence.sites[cell].costs.get(TILE, MISREAD))


def _placing(match: Match[Position], cell: int, player: str, fouls: bool) -> Iterator[FishStep]:
    if player not in match.position.players:
        if not match.position.seats_open:
            return
        match = _seated(match, (*match.position.players, player))
    match = _seated_next(match, player)
    yield from _turn(match, Move(None, cell), match.position.players.index(player), fouls)


def _moves(match: Match[Position], ice: Ice, changes: Changes, fouls: bool) -> Iterator[FishStep]:
    """Where a missing penguin may have gone: to where one has appeared, or by way of a tile that has vanished."""
    position = match.position
    ends = changes.arrived or ice.strays & ~sum(position.penguins) & ~position.stood
    covered = ice.hidden & position.penguins[position.seat] if ends and position.players else 0
    odd = mask_of(
        cell
        for player, own in zip(position.players, position.penguins, strict=True)
        for cell in cells(own & ice.penguins)
        if ice.labels[cell].penguin != player or _is_faint(ice, cell)
    )
    suspects = (changes.lifted | odd | (ice.strays | ice.unshown) & sum(position.penguins)) if changes.arrived else 0
    plainly_there = (sum(ice.start.penguins) | ice.visited) & ~covered & ~odd & ~ice.unshown
    never_stood_on = ice.tiles & ~sum(ice.start.penguins) & ~ice.visited
    for start in cells((changes.left | covered | suspects) & ~never_stood_on):
        player = position.players[position.owner(start) or 0]
        seated = _seated_next(match, player)
        seat, now = seated.position.owner(start) or 0, seated.position
        reach = mask_of(now.reach(start))
        # To get on with the later turns, one place stands for all those where the penguin may be unseen.
        blind = mask_of(islice(cells(reach & ice.hidden or reach), 1)) if ends and not reach & ends else 0
        for end in cells(ends | reach & (changes.vanished | ice.visited * bool(ends)) | blind):
            accused = fouls and bool(ends >> end & 1 and plainly_there >> start & 1)
            for step in _turn(seated, Move(start, end), seat, accused):
                too_early = _changed_before_it_left(ice, end, start, player)
                blindly = not (ends | changes.vanished | ice.visited) >> end & 1
                misreads = (too_early and not blindly) * (1 if ends >> end & 1 else 2) + (ice.unshown >> end & 1)
                yield replace(step, cost=step.cost + MISREAD * misreads, unseen=blindly)
        if fouls and ice.tiles >> start & 1:
            yield from _wrong_tiles(seated, ice, start, reach & changes.arrived, changes.vanished)


def _is_faint(ice: Ice, cell: int) -> bool:
    """Whether a penguin may be no more than a shadow where it stood."""
    return any(ice.evidence.sites[cell].costs.get(bare, MISREAD) < SURE_OF_TURN for bare in (GAP, TILE))


def _changed_before_it_left(ice: Ice, end: int, start: int, player: str) -> bool:
    """Whether a cell looked as it does now while the penguin was still seen on another."""
    left_at = ice.evidence.sites[start].last_seen.get(Contents(True, player)) if start in ice.labels else None
    return left_at is not None and ice.evidence.since(end) <= left_at


def _turn(match: Match[Position], move: Move, seat: int, fouls: bool) -> Iterator[FishStep]:
    position = match.position.for_seat(seat)
    sites = (move.end,) if move.start is None else (move.end, move.start)
    if not (foul := position.foul(move, seat)):
        yield Step("turn", _then(match, write_move(position.board, move), position.force(move, seat)), TURN, sites)
    elif fouls:
        yield _foul(match, seat, move, foul, sites)


def _wrong_tiles(match: Match[Position], ice: Ice, start: int, ends: int, vanished: int) -> Iterator[FishStep]:
    position, seat = match.position, match.position.owner(start) or 0
    for end, took in product(cells(ends), cells(vanished)):
        if not position.foul(Move(start, end)) and not ice.evidence.came_before(took, end):
            wrong, left, reached = (position.board.names[cell] for cell in (took, start, end))
            marks = (Mark(wrong, "put-back"), Mark(left, "take"), Mark(left, "from"), Mark(reached, "to"))
            foul = Illegal("wrong-tile", tr("That is the wrong tile: you get the one that your penguin left."), marks)
            yield _foul(match, seat, Move(start, end), foul, (end, start, took))


def _foul(match: Match[Position], seat: int, move: Move, foul: Illegal, sites: tuple[int, ...]) -> FishStep:
    position, names = match.position, match.position.board.names
    entry = {"stand": write_move(position.board, move), "player": position.players[seat]}
    if foul.reason == "wrong-tile":
        entry["took"] = names[sites[-1]]
    verdict = wording.foul(position, seat, move, foul, sites[-1])
    # Until all are placed, the turn is only as sure as the colour of each penguin, and that none was missed.
    shaky = position.placing and foul.reason in ("out-of-turn", "still-placing")
    # A penguin under a hand may have made that move instead.
    step = Step(
        "turn", match, TURN + FOUL, sites, verdict, depends_on=tuple(cells(position.penguins[seat])), shaky=shaky
    )
    try:
        return replace(step, match=match.apply(Play(entry, corrected=True)))
    except Illegal:
        return replace(step, can_stand=False)


def _seated_next(match: Match[Position], player: str) -> Match[Position]:
    """A table shows no turn and no seats. After one was written down as it stood, the next turns show them."""
    position, header = match.position, match.header
    latest = range(len(match.turns), max(0, len(match.turns) - len(position.players)), -1)
    number = next((n for n in latest if "table" in match.turns[n - 1].entry), None)
    if number is None or position.turn == player:
        return match
    played = match.owners(number)
    order = [each for each in dict.fromkeys([*played, player, *position.players]) if each]
    plays = [Play(turn.entry, turn.corrected) for turn in match.turns]
    entry: Any = plays[number - 1].entry
    plays[number - 1] = Play({"table": {**entry["table"], "turn": order[0]}})
    with suppress(Illegal, BadInput):
        if player not in played and (number == 1 or not played):
            return Match.open(match.rules, {**header, "players": order} if number == 1 else header, plays)
    return match


def _seated(match: Match[Position], players: Sequence[str]) -> Match[Position]:
    return match.apply(Edit({"players": list(players)}))


def _then(match: Match[Position], entry: Entry, after: Position) -> Match[Position]:
    """The same as playing the entry, without the cost of reading and checking it again."""
    return Match(match.rules, match.header, match.opening, (*match.turns, Turn(entry, after)))


def _final(match: Match[Position]) -> tuple[int, ...]:
    return match.position.finish().won


def _touched(before: Position, after: Position) -> int:
    return before.ice ^ after.ice | sum(before.penguins) ^ sum(after.penguins)


def _sharing_ice(position: Position, penguin: int, own: int) -> int:
    """This penguin and those of `own` that can get to the same ice."""
    board, team = position.board, 1 << penguin
    while True:
        floe = board.floe(team, position.free) & ~team
        wider = team | mask_of(cell for cell in cells(own) if board.neighbours[cell] & floe)
        if wider == team:
            return team
        team = wider
