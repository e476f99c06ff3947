"""A coached table whose thinking is done when the test says so."""

import pickle

from companion.coach_service.service import CoachService
from companion.games.carcassonne.game import Carcassonne
from companion.games.fish.coach.budget import Budget
from companion.games.fish.coach.hints import Coach
from companion.referee.plain import BadInput
from companion.table.table import Table
from tests.web.tables import ToldFish

QUICK = 0  # seconds before a computer moves

# Only A2 and A8 can move. Red cuts Blue off with A2-A7, and wastes the row with A2-A1.
ROW = ["1 1 3 3 3 2 1 1", " . . . . . . .", "1 . 1 . 1 . 1 .", " . . . . . . .", "1 . 1"]
ROW_PLACINGS = ["A2", "A8", "C1", "C3", "C5", "C7", "E1", "E3"]


class SteadyCoach(Coach):
    """Takes its seconds as thousands of steps, so that no test depends on the machine's speed."""

    def budget(self, seconds):
        return Budget(steps=1000 * seconds)


class SteadyFish(ToldFish):
    def coach(self):
        return SteadyCoach()


class PatientThinker:
    def __init__(self):
        self.waiting = []

    def take(self, task, report):
        self.waiting.append((task, report))

    def step(self, trouble=None):
        task, report = self.waiting.pop()
        assert not self.waiting
        try:
            if trouble:
                raise BadInput(trouble)
            answer = pickle.loads(pickle.dumps(task.work))()
        except BadInput as refusal:
            sentence = str(refusal)
            report(lambda: task.failed(sentence)).result()
        else:
            report(lambda: task.done(answer)).result()


class CoachedTable(Table):
    def __init__(self, stored=None, journal=None):
        super().__init__({"fish": SteadyFish(), "carcassonne": Carcassonne(None)}, "fish", journal=journal)
        self.thinker = PatientThinker()
        CoachService(self, self.thinker, stored, QUICK)

    def order(self, command, **fields):
        return self.send({"command": command, **fields})

    def thought(self):
        """The coach's panel once it has nothing left to think about."""
        while self.thinker.waiting:
            self.thinker.step()
        return self.status.panels["coach"]
