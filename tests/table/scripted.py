"""The fish game with a trivial camera side, to test all that lies round a reader and a judge.

A frame is one flat grey, which says how many turns of a fixed game are on the table, or what is in the way.
"""

import random

import numpy as np

from companion.games.fish.game import Fish
from companion.games.registry import GAMES
from companion.referee.log import Open, Play, TakeBack
from companion.referee.match import Match
from companion.referee.record import write_record
from companion.referee.verdict import Call, Choice, Ruling, Verdict
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from companion.vision.observation import Observation
from hardware.camera import Frame

HANDS, NO_BOARD, READER_FAULT, JUDGE_FAULT, BAD_RULING, DOUBT, FRESH_BOARD, DARK = range(240, 248)
OTHER_BOARD = ["1 2 1", " 2 1 2", "1 3 1", " 1 1 1"]


def random_game(seed, players=("red", "blue"), turns=1000):
    game, choose = Fish(), random.Random(seed).choice
    match = Match.open(game.rules, game.deal({"game": "fish", "players": list(players)}, seed))
    while not match.over and len(match.turns) < turns:
        match = match.apply(Play(choose(game.view(match.position)["moves"])))
    return match


GAME = random_game(1)
MOVES = [turn.entry for turn in GAME.turns]
RECORD = write_record(GAME)
NEW_BY_TAPS = {"command": "new", "players": ["red", "blue"], "header": {"board": RECORD["board"]}}


class GreyReader:
    def __init__(self):
        self.last = None

    def see(self, frame, match):
        grey = int(frame.pixels[0, 0, 0])
        if grey == READER_FAULT:
            raise ZeroDivisionError
        if grey in (HANDS, NO_BOARD):
            return Observation("busy" if grey == HANDS else "searching")
        if grey == DARK:
            return Observation("searching", problem="It is too dark.")
        news, self.last = grey != self.last, grey
        return Observation("clear", grey if news else None)


class CountingJudge:
    def rule(self, match, reading, waited):
        if reading == JUDGE_FAULT:
            raise ZeroDivisionError
        if reading == BAD_RULING:
            return Ruling((Play("Z99"),))
        if reading == FRESH_BOARD:
            laid = match and match.header["board"] == OTHER_BOARD
            return Ruling(() if laid else (Open({"game": "fish", "players": [], "board": OTHER_BOARD}),))
        if reading == DOUBT:
            yes = Choice("yes", "Yes", (Play(MOVES[0]),), (Call("place", {"player": "red"}),), guess=True)
            return Ruling(verdict=None if match.turns else Verdict("question", "Did Red place?", choices=(yes,)))
        fresh = match is None or (match.over and reading == 0)
        played = 0 if fresh else len(match.turns)
        turns = [(Play(move), Call("move")) for move in MOVES[played:reading]]
        turns += [(TakeBack(), Call("takeback"))] * (played - reading)
        events = (Open(GAME.header),) * fresh + tuple(event for event, _ in turns)
        return Ruling(events, tuple(call for _, call in turns))


class ScriptedFish(Fish):
    def reader(self):
        return GreyReader()

    def judge(self):
        return CountingJudge()


def scripted_games():
    return {**{name: make(None) for name, make in GAMES.items()}, "fish": ScriptedFish()}


class GreyCamera:
    """Gives the greys that are waiting, a second apart."""

    def __init__(self, *greys):
        self.greys, self.t, self.trouble, self.ends = list(greys), 0.0, None, bool(greys)

    @property
    def ended(self):
        return self.ends and not self.greys

    def read(self, timeout=0):
        if not self.greys:
            return None
        self.t += 1
        return Frame(np.full((16, 16, 3), self.greys.pop(0), np.uint8), self.t)

    def close(self):
        pass


class Room:
    """A table and its camera, worked in line."""

    def __init__(self, journal=None):
        self.table, self.camera, self.calls = Table(scripted_games(), "fish", journal=journal), GreyCamera(), []
        self.vision = VisionLoop(self.table, self.camera, clock=lambda: self.camera.t)
        self.table.calls.append(lambda call, t: self.calls.append(call.event))

    def show(self, *greys):
        self.camera.greys += greys
        while self.vision.step():
            pass
        return self.table.status

    def send(self, command, **fields):
        self.table.send({"command": command, **fields})
        return self.table.status

    def tap(self, turns):
        """Starts the fixed game by taps, and plays so many of its turns."""
        self.table.send(NEW_BY_TAPS)
        for move in MOVES[:turns]:
            self.send("play", entry=move)
        return self.table.status


def entries(status):
    return [line.entry for line in status.turns]
