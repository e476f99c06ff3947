"""A table that tests lay by hand, read without a camera, with a referee watching."""

from companion.games.fish.game import Fish
from companion.games.fish.judging.reading import TILE, Contents, Reading
from companion.games.fish.record import FishRules
from companion.games.fish.rules.board import Board
from companion.referee.referee import Referee

BOARD = [
    " 1 2 2 1 3 1 2",
    "2 1 3 1 1 1 2 1",
    " 3 2 3 2 2 1 3",
    "1 1 2 1 3 1 1 1",
    " 2 2 1 2 3 1 1",
    "1 1 2 1 1 3 2 1",
    " 2 1 1 1 2 3 1",
    "3 1 2 2 2 1 2 1",
]
FAINT = 1.5
PLACINGS = ["D1", "F1", "B6", "G4", "G3", "F4", "B8", "A6"]


class KitchenTable:
    def __init__(self, rows=BOARD, rules="printed"):
        self.referee = Referee(FishRules(), Fish().judge(), {"rules": rules})
        self.t, self.doubts, self.stirred = 0.0, {}, {}
        self.lay(rows)

    @classmethod
    def after_placing(cls, rows=BOARD, placings=PLACINGS, players=("red", "blue"), rules="printed"):
        table = cls(rows, rules)
        for turn, cell in enumerate(placings):
            table.put(players[turn % len(players)], cell).look()
        return table

    @property
    def verdict(self):
        return self.referee.verdict

    @property
    def entries(self):
        return [turn.entry for turn in self.referee.match.turns]

    @property
    def scores(self):
        return self.referee.match.position.scores

    def lay(self, rows):
        self.board, self.penguins, self.seen = Board(rows), {}, {}
        self.tiles = {name for name, fish in zip(self.board.names, self.board.fish, strict=True) if fish}
        return self.look(newly_laid=True)

    def put(self, colour, cell):
        self.penguins[cell] = colour
        return self

    def lift(self, *cells):
        for cell in cells:
            del self.penguins[cell]
        return self

    def slide(self, start, end):
        return self.put(self.penguins.pop(start), end)

    def take(self, *cells):
        self.tiles -= set(cells)
        return self

    def give_back(self, *cells):
        self.tiles |= set(cells)
        return self

    def move(self, *moves):
        for start, end in (move.split("-") for move in moves):
            self.slide(start, end).take(start)
        return self

    def take_back(self, *moves):
        for start, end in (move.split("-") for move in moves):
            self.give_back(start).slide(end, start)
        return self

    def look(self, hidden=(), faint=(), newly_laid=False, untouched=(), outside=(), stirred=()):
        """The calls that the referee makes on seeing the table, in short. A hand has been on all but `untouched`."""
        named, costs = self.board.named, {}
        self.t, hidden = self.t + 1, (*hidden, *outside)
        self.stirred = self.stirred | {named[name]: self.t for name in stirred}
        for name in (name for name in named if self.board.fish[named[name]] and name not in hidden):
            seen = Contents(name in self.tiles, self.penguins.get(name))
            other = self.seen.get(name, TILE)
            costs[named[name]] = ({other: FAINT} if name in faint else {}) | {seen: 0}
            self.seen[name] = seen
        reading = Reading(
            board=self.board,
            costs=costs,
            hidden=frozenset(named[name] for name in hidden),
            outside=frozenset(named[name] for name in outside),
            stirred=self.stirred,
            touched={named[name]: -100 for name in untouched},
            doubts={named[cell]: fish for cell, fish in self.doubts.items()},
            newly_laid=newly_laid,
            at=self.board.spots,
        )
        return short(self.referee.hear(reading, self.t))

    def wait(self, seconds):
        calls = []
        for _ in range(seconds):
            self.t += 1
            calls += self.referee.hear(None, self.t)
        return short(calls)

    def answer(self, choice):
        return short(self.referee.answer(choice))


def short(calls):
    keys = ("player", "from", "to", "reason")
    return [" ".join([call.event, *(call.details[key] for key in keys if key in call.details)]) for call in calls]
