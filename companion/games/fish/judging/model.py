"""The fish table as the judge knows it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from companion.games.fish.judging import open_points, unseen, wording
from companion.games.fish.judging.accepting import as_it_stands
from companion.games.fish.judging.appearance import Ice, mask_of
from companion.games.fish.judging.reading import GAP, Reading
from companion.games.fish.judging.steps import FishStep, is_alone, is_walk, scoops, steps, stops
from companion.games.fish.record import read_move
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Position
from companion.referee.decision import SETTLING_SECONDS
from companion.referee.evidence import likeliest
from companion.referee.judge import PACKING_UP
from companion.referee.log import Close
from companion.referee.match import Match
from companion.referee.model import REMINDER_SECONDS, THINKING_SECONDS, Model, Shows
from companion.referee.open_points import with_view
from companion.referee.plain import Header, Json, Mark
from companion.referee.stories import OPEN_TURNS, TURN, Answers, Story, search
from companion.referee.verdict import Call, Verdict
from companion.referee.words import Words

SWEPT_SHARE = 1 / 8
"""With no penguin and no more than this share of the ice left, the board is in its box."""
PACKING_SHARE = 1 / 3
"""With this share of the free ice gone and no turn to show for it, people are packing up."""
REACH_SECONDS = 1.0
"""A hand that is hard to see may hide one tile as it reaches for another."""
UNFINISHED_SECONDS = 12.0
"""How long a tile may stay before a foul is believed that would be two legal moves once it is taken."""


class FishModel(Model[Position, Reading]):
    empty = GAP
    turns_to_overrule = 3
    _ice: tuple[int, Ice] | None = None
    _doubted = 0
    """The tiles whose fish the reader has doubted at some time."""

    def observe(self, match: Match[Position] | None, reading: Reading, t: float) -> None:
        if reading.newly_laid or not (self.evidence.sites and reading.board.same_shape(self.reading.board)):
            self.evidence.clear()
            self._doubted = 0
        self._doubted |= mask_of(reading.doubts)
        self.reading = reading
        self.evidence.add(reading.costs, reading.hidden, reading.touched or {}, reading.arrivals, t)

    def shows(self, match: Match[Position] | None) -> Shows:
        reading, playing = self.reading, match and match.turns and not match.over
        same_shape = match is not None and match.position.board.same_shape(reading.board)
        penguins = sum(bool(likeliest(costs).penguin) for costs in reading.costs.values())
        begun = match is not None and any(match.position.won)
        if not reading.newly_laid or (playing and same_shape and (penguins or not begun)):
            return Shows.THIS_GAME if same_shape else Shows.NOTHING
        return Shows.A_GAME_UNDER_WAY if penguins > 1 else Shows.AN_OPENING

    def opening(self) -> Header:
        return {"game": "fish", "players": [], "board": list(self.reading.board.rows)}

    def as_it_stands(self, match: Match[Position]) -> Sequence[Match[Position]]:
        return as_it_stands(match, self.ice(match))

    def ice(self, match: Match[Position]) -> Ice:
        if not self._ice or self._ice[0] != self.evidence.revision:
            self._ice = self.evidence.revision, Ice(self.evidence, match.position, self.reading)
        return self._ice[1]

    def stories(self, match: Match[Position], over: bool) -> list[Story[Position]]:
        ice = self.ice(match)
        return search(match, self.evidence, partial(steps, ice=ice), lambda game: ice.misfit(game.position))

    def calls(self, match: Match[Position], number: int) -> Sequence[Call]:
        entry, before, after = match.turns[number - 1].entry, match.after(number - 1), match.after(number)
        calls = [Call("retire", {"player": player}) for player in after.retired if player not in before.retired]
        if isinstance(entry, dict) and "stand" not in entry:
            return [Call("scoop", {"player": entry["player"]}), *calls] if "scoop" in entry else calls
        move = read_move(before.board, entry if isinstance(entry, str) else entry["stand"])
        details: Json = {"player": match.account(number).player}
        for key, cell in zip(("from", "to"), move, strict=True):
            if cell is not None:
                details |= {key: before.board.names[cell], f"{key}_px": [round(x) for x in self.reading.at[cell]]}
        return [Call("place" if move.start is None else "move", details), *calls]

    def choices(self, stories: Sequence[Story[Position]]) -> tuple[Verdict, Answers[Position]] | None:
        by_result: dict[str, Match[Position]] = {}
        for story in stories:
            if story.steps and not story.has_foul and not story.match.position.placing:
                by_result.setdefault(str(story.match.final_scores()), story.match)
        games = list(by_result.values())
        disputed = 0
        for one, other in combinations((game.position.won for game in games), 2):
            disputed |= sum(mine & sum(other) & ~same for mine, same in zip(one, other, strict=False))
        return wording.who_took_what(games, disputed) if disputed else None

    def describe(self, story: Story[Position]) -> tuple[Words, tuple[Mark, ...]]:
        return wording.differences(story, self.ice(story.start))

    def remark(self, story: Story[Position]) -> Verdict | None:
        match, changes = story.match, self.ice(story.start).changes(story.match.position)
        position = match.position
        if not match.turns:
            return wording.ready(position.board)
        gone = sum(changes.vanished >> cell & 1 for cell in story.differences)
        # The first handful may be a small share of the ice, so the next is waited for.
        share = PACKING_SHARE * (self.evidence.age(*story.differences) >= SETTLING_SECONDS or not changes.left)
        if gone > max(OPEN_TURNS / 2, share * position.free.bit_count()) and not changes.arrived:
            return PACKING_UP
        if changes.forgotten and not (due := self.due(story)).over:
            played_on = changes.forgotten & ~match.after(len(match.turns) - 1).ice
            overdue = self.evidence.age(*cells(changes.forgotten)) >= REMINDER_SECONDS or bool(played_on)
            reminder = wording.tile_not_taken(position, changes.forgotten, overdue)
            return replace(reminder, reason="tile-left") if due is match else reminder
        return None

    def review(self, match: Match[Position], story: Story[Position] | None) -> Match[Position]:
        if not match.turns:
            return match
        ice = self.ice(story.start if story else match)
        match = open_points.with_counts(match, self.reading.doubts, ice.tiles | self._doubted)
        lost = [match.position.board.names[cell] for cell in self.out_of_sight() if match.position.ice >> cell & 1]
        match = with_view(match, sorted(lost), caught_up=bool(story and not story.differences))
        match = open_points.with_penguins(match, ice)
        return open_points.with_sweeping(match, story, ice) if story and story.steps else match

    def is_swept(self, story: Story[Position]) -> bool:
        ice, position = self.ice(story.start), story.start.position
        bare = not (ice.penguins or ice.hidden) and ice.tiles.bit_count() <= SWEPT_SHARE * position.ice.bit_count()
        return bare and bool(story.start.turns) and (bool(story.differences) or self.patience(story) == math.inf)

    def put_away(self, match: Match[Position]) -> Match[Position]:
        """Where each had ice of their own, it is scored out. Otherwise a game has a result once past its middle."""
        position, scooped = match.position, match
        while not (scooped.over or position.placing):
            now = scooped.position
            all_gone = replace(self.ice(match).changes(now), left=sum(now.penguins), vanished=now.free, arrived=0)
            if not (step := next(scoops(scooped, all_gone, standing_too=False), None)):
                break
            scooped = step.match
        if scooped.over:
            return scooped
        return match.apply(
            Close("abandoned" if 2 * position.ice.bit_count() > position.board.tiles.bit_count() else "ended")
        )

    def patience(self, story: Story[Position]) -> float:
        ice, before, after = self.ice(story.start), story.start.position, story.match.position
        turns, last = story.turns, story.last
        landed = [step for step in turns if (ice.penguins | ice.strays) >> step.sites[0] & 1]
        if turns and not landed and _may_be_packing_up(story, ice):
            return math.inf
        if last and last.guessed and last.cost > TURN + unseen.STIRRED:
            return math.inf  # It may be in somebody's hand, until the next player goes on.
        if story.objection_at is not None:
            foul = story.steps[story.objection_at]
            played_on = any(self.evidence.came_before(foul.sites[0], step.sites[0]) for step in turns)
            if not played_on and _may_hide_a_stop(story.before(story.objection_at).position, foul, len(turns), ice):
                return UNFINISHED_SECONDS
            if foul.objection and foul.objection.reason == "wrong-tile":
                return REACH_SECONDS
        picked_up = story.steps and not turns and _standing(after) <= _standing(before)
        if picked_up and before.placing:
            return REACH_SECONDS  # Wherever it goes next, its placing has been taken back.
        first = len(turns) == 1 and not story.start.turns and not self.reading.snapshot
        if first and not self.evidence.sites[turns[0].sites[0]].last_seen:
            return THINKING_SECONDS  # What came with the board may be a finger on a tile that is being laid.
        put_down = any(ice.strays >> step.sites[0] & 1 for step in turns)
        scooped_round = after.stood & ~before.stood & ice.penguins and not all(map(is_walk, turns))
        half_seen = ice.handled and story.has_foul
        newly_unseen = last and last.guessed and last.cost >= unseen.STIRRED
        return THINKING_SECONDS if picked_up or put_down or scooped_round or half_seen or newly_unseen else 0.0

    def due(self, story: Story[Position]) -> Match[Position]:
        """A move is due once its tile is taken, or once the next player has gone on regardless."""
        if (last := story.last) and is_walk(last) and len(last.sites) > 1 and not last.objection:
            tile_left_behind = self.ice(story.start).tiles >> last.sites[1] & 1
            return story.before(len(story.steps) - tile_left_behind)
        return story.match


def _standing(position: Position) -> set[tuple[str, int]]:
    teams = zip(position.players, position.penguins, strict=True)
    return {(player, cell) for player, penguins in teams for cell in cells(penguins)}


def _may_be_packing_up(story: Story[Position], ice: Ice) -> bool:
    """Of turns that only take things off: the tiles that go into the box may happen to spell out moves."""
    movers = [step.match.last_account().player for step in story.steps if is_walk(step)]
    by_several = len(set(movers)) > 1 and (len(movers) > 2 or bool(story.differences))
    return bool(ice.handled) or len(story.differences) > 1 or by_several


def _may_hide_a_stop(before: Position, foul: FishStep, turns: int, ice: Ice) -> bool:
    """Whether a foul among several unseen turns could be two moves, with the second one's tile not yet taken."""
    if len(foul.sites) != 2 or (turns < 2 and not is_alone(before)) or ice.tiles >> foul.sites[1] & 1:
        return False
    return bool(stops(before, foul, ice.tiles))
