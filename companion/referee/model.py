"""What a game tells the judge: what can follow a position, and what a position looks like."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from companion.referee.evidence import Evidence, Site
from companion.referee.match import Match
from companion.referee.open_points import GUESSES, unsettled
from companion.referee.plain import Header, Mark
from companion.referee.reading import Reading
from companion.referee.rules import P
from companion.referee.stories import Answers, Story
from companion.referee.verdict import Call, Verdict
from companion.referee.words import Words

R = TypeVar("R", bound=Reading[Any])

THINKING_SECONDS = 3.0
"""People pick a piece up and put it back. What may be just that has to stay this long before it is acted on."""
REMINDER_SECONDS = 5.0
"""A chore, such as taking a piece off the board, is left to people for this long."""
BLIND_SECONDS = 20.0
"""Whole turns may pass at a site that is hidden for so long."""


class Shows(Enum):
    """What is on the table, as against the game."""

    NOTHING = auto()
    THIS_GAME = auto()
    AN_OPENING = auto()
    A_GAME_UNDER_WAY = auto()


class Model(ABC, Generic[P, R]):
    """It keeps what has been seen, and never what has been ruled."""

    empty: Hashable
    """The label of a site with nothing on it."""
    turns_to_overrule: int
    """A foul stands once so many turns have been played on from it."""
    reading: R

    def __init__(self) -> None:
        self.evidence = Evidence()

    @abstractmethod
    def observe(self, match: Match[P] | None, reading: R, t: float) -> None:
        """Adds a new reading to the evidence."""

    @abstractmethod
    def shows(self, match: Match[P] | None) -> Shows: ...

    @abstractmethod
    def opening(self) -> Header:
        """The header of a game on the board in view."""

    @abstractmethod
    def as_it_stands(self, match: Match[P]) -> Sequence[Match[P]]:
        """The game with the table written down as it is, once for each player who may be next, the likeliest first."""

    @abstractmethod
    def stories(self, match: Match[P], over: bool) -> list[Story[P]]:
        """What `search` finds with this game's steps and misfits. A game that is `over` may have lost its pieces."""

    @abstractmethod
    def calls(self, match: Match[P], number: int) -> Sequence[Call]:
        """What a replay says of a turn: its `place` or `move`, if it is one, and then the rest."""

    @abstractmethod
    def choices(self, stories: Sequence[Story[P]]) -> tuple[Verdict, Answers[P]] | None:
        """The question to ask if stories this close differ in what counts, and its answers."""

    @abstractmethod
    def describe(self, story: Story[P]) -> tuple[Words, tuple[Mark, ...]]:
        """The story's differences in words, with their marks; no words if they need no question."""

    @abstractmethod
    def remark(self, story: Story[P]) -> Verdict | None:
        """What is left to say about a table that the story explains, such as a reminder."""

    @abstractmethod
    def review(self, match: Match[P], story: Story[P] | None) -> Match[P]:
        """The game with its open points brought up to date. `story` led to it, unless something is undecided."""

    @abstractmethod
    def is_swept(self, story: Story[P]) -> bool:
        """Whether so much has left the board that it is being put away."""

    @abstractmethod
    def put_away(self, match: Match[P]) -> Match[P] | None:
        """The game, now that its board has gone for good; None to ask the players."""

    @abstractmethod
    def patience(self, story: Story[P]) -> float:
        """For how many seconds the table must have shown a story before it is acted on."""

    @abstractmethod
    def due(self, story: Story[P]) -> Match[P]:
        """As much of a story as is complete."""

    def occupied(self) -> set[Site]:
        return {site for site, label in self.evidence.labels().items() if label != self.empty}

    def begin(self) -> None:
        """Hears that a new game has been opened on the latest reading."""

    def is_played_out(self, story: Story[P]) -> bool:
        """Whether the game has come to an end that its rules cannot know of."""
        return False

    def may_be_lost(self, match: Match[P]) -> bool:
        """Whether an earlier mistake of the referee's could make a legal turn look like a foul."""
        return bool(unsettled(match, *GUESSES, "unseen-figure"))

    def out_of_sight(self) -> set[Site]:
        """The sites that are outside the picture, or hidden for longer than by a hand at play."""
        return self.evidence.hidden_for(BLIND_SECONDS) | self.reading.outside
