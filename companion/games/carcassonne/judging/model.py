"""The Carcassonne table as the judge knows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.games.carcassonne.judging import wording
from companion.games.carcassonne.judging.appearance import Landscape
from companion.games.carcassonne.judging.details import Details
from companion.games.carcassonne.judging.likely import opens_a_game, settle, stance
from companion.games.carcassonne.judging.meeple_steps import STRAY, meeple_steps
from companion.games.carcassonne.judging.reading import SURE_DETAIL, Reading
from companion.games.carcassonne.judging.review import Review, accounted_for
from companion.games.carcassonne.judging.sightings import Sightings, Stand
from companion.games.carcassonne.judging.tile_steps import tile_steps
from companion.games.carcassonne.judging.turns import (
    Game,
    entry_of,
    has_a_tile_to_lay,
    is_tile_vouched_for,
    played,
    without_misread_expansions,
)
from companion.games.carcassonne.record import read_move
from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.box import box
from companion.games.carcassonne.rules.moves import AcceptTable, LateMeeple, Lay
from companion.games.carcassonne.rules.play import meeple_on
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.sides import Cell, cell_name
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.decision import SECOND_LOOK_SECONDS
from companion.referee.evidence import Site
from companion.referee.log import Close, Edit
from companion.referee.model import REMINDER_SECONDS, THINKING_SECONDS, Model, Shows
from companion.referee.open_points import questions, unsettled, with_view
from companion.referee.plain import Header, Illegal, Mark
from companion.referee.stories import NOTICEABLE, OPEN_TURNS, Answers, Step, Story, search
from companion.referee.telling import choice
from companion.referee.verdict import Call, Choice, Verdict
from companion.referee.words import Words, tr

NEARLY_OVER = 3
"""Tiles that may have been lost, or put aside unseen because they fitted nowhere."""
SWEPT = 2
"""If more tiles or meeples than this go at once near the end, the final scoring or the packing up has begun."""
SHARPER_LOOK_SECONDS = 4.0
"""A foul on a blurred tile waits so long for the focus to settle."""
LONG_PAUSE_SECONDS = 45.0
"""Longer than anybody thinks over one of the last tiles."""


class CarcassonneModel(Model[Position, Reading]):
    empty = None
    turns_to_overrule = 1

    def __init__(self) -> None:
        super().__init__()
        self._sightings = Sightings(self.evidence)
        self._land: tuple[tuple[int, bool], Landscape] | None = None
        self._cleared = True
        """The table has been bare since the game's board was last seen."""
        self._overruled: dict[str, set[Stand]] = {}
        """For each turn that the players corrected, where the camera saw meeples on its tile at the time."""
        self._over = False
        self._details: Details | None = None
        self._strangers: set[Stand] = set()
        """Where the players have said that a figure of another expansion stands."""
        self._reviewed: tuple[Game, int, bool] | None = None
        self._accounted_for: set[tuple[str, Cell]] = set()
        """The figures that are open points, or were, by kind and cell."""

    def observe(self, match: Game | None, reading: Reading, t: float) -> None:
        self.reading, board = reading, match.position.board if match else {}
        if board and reading.shows(board):
            self._cleared = False
        elif not reading.tiles:
            self._cleared = True
        if not board or self.shows(match) is Shows.THIS_GAME:
            self._sightings.add(reading, t)
        else:
            self.evidence.wait(t)

    def begin(self) -> None:
        self._sightings.clear()
        self._strangers.clear()
        self._sightings.add(self.reading, self.evidence.t)

    def shows(self, match: Game | None) -> Shows:
        tiles, board = self.reading.tiles, match.position.board if match else {}
        if match and not match.over and len(board) == 1:
            return Shows.THIS_GAME  # a lone start tile may still be taken back or exchanged
        if board and self.reading.shows(board):
            return Shows.THIS_GAME
        opens = any(opens_a_game(seen.likeliest) for seen in tiles.values())
        if match and board and not (self._cleared and match.over):
            return Shows.AN_OPENING if opens and len(tiles) <= SWEPT else Shows.NOTHING
        if len(tiles) > OPEN_TURNS:
            return Shows.A_GAME_UNDER_WAY
        return Shows.AN_OPENING if opens or len(tiles) > 1 else Shows.NOTHING

    def opening(self) -> Header:
        return {"players": [], "open_seats": True}

    def as_it_stands(self, match: Game) -> Sequence[Game]:
        reading, old = self.reading, match.position.board
        tiles = {cell: old[cell] for cell in reading.hidden if cell in old}
        for cell, ranking in settle(reading).items():
            kept = cell in old and reading.tiles[cell].cost(old[cell]) < NOTICEABLE
            tiles[cell] = old[cell] if kept else ranking.best
        board = Board(tiles)
        meeples = [meeple for meeple in match.position.meeples if meeple.at in tiles.keys() - reading.tiles.keys()]
        meeples += [meeple_on(board, *stance(seen, board)[:2], seen.colour) for seen in reading.meeples if seen.sure]
        for player in {meeple.player for meeple in meeples if match.position.setup.inns_cathedrals}:
            own = [meeple for meeple in meeples if meeple.player == player]
            largest = max(own, key=self._sightings.large)
            if self._sightings.large(largest) > SURE_DETAIL and not any(meeple.large for meeple in own):
                meeples[meeples.index(largest)] = replace(largest, large=True)
        return [played(match, AcceptTable(board, tuple(meeples)))] if tiles else []

    def stories(self, match: Game, over: bool) -> list[Story[Position]]:
        self._over = over
        self._accounted_for = accounted_for(match)
        corrected = {str(turn.entry): turn.after.last for turn in match.turns if turn.corrected}
        self._overruled = {
            entry: self._overruled.get(entry, {stand for stand in self.land.occupied if stand.cell == cell})
            for entry, cell in corrected.items()
        }
        return search(match, self.evidence, self._steps, self._misfit)

    @property
    def land(self) -> Landscape:
        if not self._land or self._land[0] != (self.evidence.revision, self._over):
            self._land = (self.evidence.revision, self._over), Landscape(self._sightings, self._over)
        return self._land[1]

    @property
    def _excused(self) -> set[Stand]:
        """Where the players have said that a figure does not count."""
        return self._strangers.union(*self._overruled.values())

    def _steps(self, story: Story[Position]) -> Iterator[Step[Position]]:
        for step in tile_steps(story, self.land, self.reading):
            if step.objection:
                step = replace(step, answers=partial(_answers, story.match, step.sites[0], step.objection))
            yield step
        for step in meeple_steps(story, self.land, self._excused):
            if step.objection and isinstance(stand := step.sites[0], Stand):
                step = replace(step, objection=replace(step.objection, choices=(self._stranger(stand),)))
            yield step

    def due(self, story: Story[Position]) -> Game:
        return self._details_of(without_misread_expansions(story.match)).as_seen(self.reading)

    def _misfit(self, match: Game) -> dict[Site, float]:
        """What the players have vouched for is right, whatever the camera makes of it."""
        misfit = self.land.misfit(match)
        for stand in self._excused:
            misfit.pop(stand, None)
        for site in list(misfit) if self._accounted_for else ():
            if isinstance(site, Stand | Meeple):
                kind, cell = ("stray-figure", site.cell) if isinstance(site, Stand) else ("missing-figure", site.at)
                if not self._accounted_for.isdisjoint({(kind, cell), ("faint-figure", cell)}):
                    del misfit[site]
        for cell in misfit.keys() & self.land.tiles.keys() & set(match.position.board):
            if is_tile_vouched_for(match, cell):
                del misfit[cell]
        return misfit

    def calls(self, match: Game, number: int) -> Sequence[Call]:
        move, before = read_move(match.turns[number - 1].entry), match.after(number - 1)
        if not isinstance(move, Lay | LateMeeple):
            return []
        at = seen.at if (seen := self.reading.tiles.get(move.at)) else self._sightings.centres.get(move.at)
        player = move.player or (before.turn if before.board else None)
        details = {"player": player, "cell": cell_name(move.at), "to_px": at and [round(x) for x in at]}
        calls = [Call("move", {**details, "tile": str(move.tile)})] if isinstance(move, Lay) else []
        return calls + ([Call("meeple", {**details, "on": move.meeple.partition(":")[0]})] if move.meeple else [])

    def choices(self, stories: Sequence[Story[Position]]) -> tuple[Verdict, Answers[Position]] | None:
        """Only where a tile would be a foul on one reading, and none on another that is nearly as likely."""
        match, boards = stories[0].start, [story.match.position.board for story in stories]
        new = [cell for cell in boards[0] if not match.position.board.at(cell)]
        if not stories[0].has_foul or len(new) != 1 or boards[-1].at(new[0]) in (None, boards[0][new[0]]):
            return None
        question = wording.which(match, self.reading, new[0], [board[new[0]] for board in reversed(boards)])
        return question, _answers(match, new[0], question)

    def describe(self, story: Story[Position]) -> tuple[Words, tuple[Mark, ...]]:
        new = [cell for cell in story.differences if cell in self.land.tiles and cell not in story.match.position.board]
        words = (
            tr("several tiles were laid while I could not see")
            if len(new) > 1
            else tr("there is a tile that I cannot place")
        )
        return words if new and story.match.position.board else "", wording.marks(new, "differs")

    def remark(self, story: Story[Position]) -> Verdict | None:
        match, evidence, roll = story.match, self.evidence, self.land.roll_call(story.match)
        if match.over or self._over:
            return None
        quiet, seen = evidence.age(*evidence.sites), self.land.tiles
        altered = {at for at, tile in match.position.board.items() if at not in seen or seen[at].sides != tile.sides}
        if moved := [cell for cell in story.differences if cell in altered and evidence.by_hand(cell)]:
            accepted = self.as_it_stands(match)
            return wording.tiles_moved(
                moved, tuple(choice(self, "accept", tr("Accept the table as it is"), match, each) for each in accepted)
            )
        # The ruling on a turn says itself who is to take meeples back.
        if quiet >= REMINDER_SECONDS or (self.reading.snapshot and not story.steps):
            for asked in questions(match) if unsettled(match, "stray-figure") else ():
                if asked.point.kind == "stray-figure" and asked.timely:
                    return wording.not_counted(asked)
            if missing := roll.plainly_missing:
                return wording.put_back(match.position, missing)
            if roll.lingering:
                return wording.take_home(roll.lingering)
        if quiet >= LONG_PAUSE_SECONDS and _is_nearly_over(match.position):
            end = Choice("end", tr("Yes, score it"), (Close("ended"),), guess=True)
            return Verdict(
                "question", tr("Was that the last tile?"), tr("If not, play on."), None, "last-tile", (), (end,)
            )
        return None

    def is_swept(self, story: Story[Position]) -> bool:
        board = story.start.position.board
        gone = sum(not self.evidence.cost(cell, None) and cell not in self.evidence.hidden for cell in board)
        return gone > SWEPT and _is_nearly_over(story.start.position)

    def put_away(self, match: Game) -> Game | None:
        return match.apply(Close("ended")) if _is_nearly_over(match.position) else None

    def is_played_out(self, story: Story[Position]) -> bool:
        """The box is empty and the last meeple has had its time, or the players have begun the final scoring."""
        position = story.match.position
        if not _is_nearly_over(position):
            return False
        waited = self.reading.snapshot or self.evidence.age(*position.board) >= REMINDER_SECONDS
        done = waited and not has_a_tile_to_lay(position)
        return done or len(self.land.roll_call(story.match).missing) > SWEPT

    def may_be_lost(self, match: Game) -> bool:
        """A foul here rests on a few tiles. One that was let stand may be misread, until it is read as a legal one."""
        unexplained = any(not {"stands", "table"}.isdisjoint(entry_of(turn)) for turn in match.turns)
        return unexplained and super().may_be_lost(match)

    def review(self, match: Game, story: Story[Position] | None) -> Game:
        board, evidence, unseen = match.position.board, self.evidence, self.out_of_sight()
        self._sightings.out_of_sight = unseen
        in_play = {*board, *(board.gaps if unseen and has_a_tile_to_lay(match.position) else ())}
        match = with_view(match, [cell_name(cell) for cell in sorted(unseen & in_play)], caught_up=bool(story))
        calm = self.reading.snapshot or evidence.age(*evidence.sites) >= REMINDER_SECONDS
        again = self._reviewed and self._reviewed[0] is match and self._reviewed[1:] == (evidence.revision, calm)
        if story and board and (story.steps or calm) and not again:
            match = Review(match, self.land, self.reading, calm, self._excused).revised(self._details_of(match))
            self._reviewed = (match, evidence.revision, calm)
        return match

    def patience(self, story: Story[Position]) -> float:
        """A hand that looks like the table may hide a tile or pass for a meeple, and a blurred road for a river."""
        fouls = [] if self.reading.snapshot else [step for step in story.steps if step.is_foul]
        if any(seen.blurred for step in fouls if (seen := self.reading.tiles.get(step.sites[0]))):
            return SHARPER_LOOK_SECONDS
        if any(step.objection and step.objection.reason in STRAY for step in fouls):
            return SECOND_LOOK_SECONDS
        only_taken = all(step.kind == "takeback" for step in story.steps)
        return THINKING_SECONDS if only_taken and _is_nearly_over(story.start.position) else 0.0

    def _details_of(self, match: Game) -> Details:
        if not self._details or self._details.match is not match:
            self._details = Details(match, self._sightings)
        return self._details

    def _stranger(self, stand: Stand) -> Choice:
        """A builder, a pig or a dragon stands where no meeple may."""
        events, remember = (Edit({"unknown_figures": True}),), partial(self._strangers.add, stand)
        return Choice("unknown-figure", tr("It is another expansion's figure"), events, remember=remember)


def _answers(match: Game, cell: Cell, question: Verdict) -> Answers[Position]:
    """To a question about a new tile, whose choices go by the tiles' texts."""
    return [(each.id, each.label, _confirmed(match, Lay(Tile.parse(each.id), cell))) for each in question.choices]


def _confirmed(match: Game, lay: Lay) -> Game:
    try:
        return played(match, lay, confirmed=True)
    except Illegal:
        return played(match, replace(lay, stands=True), confirmed=True)


def _is_nearly_over(position: Position) -> bool:
    return box(position).left.total() <= NEARLY_OVER
