"""Draws lights.svg from the real display: python docs/pictures/lights.py"""

from dataclasses import replace
from pathlib import Path

from companion.feedback.display import Display
from companion.referee.verdict import Verdict
from companion.table.status import CameraStatus, Player, Status

COUNT, PITCH, ROW, LEFT = 36, 16, 30, 230


def playing(turn, red, turns):
    players = (Player("red", "Red", red), Player("blue", "Blue", 9), Player("yellow", "Yellow", 5))
    return replace(WAITING, phase="playing", players=players, turn=turn, turns=(None,) * turns, board={})


WAITING = Status(0, 0, "fish", "", "setup", Verdict("waiting", ""))
BEFORE, AFTER = playing("red", 12, 1), playing("blue", 15, 2)
ROWS = [
    ("Looking for the board", WAITING, 9),
    ("Ready", replace(WAITING, board={}), 9),
    ("Red's turn", BEFORE, 9),
    ("Accepted", AFTER, 0),
    ("Red won 3 points", AFTER, 1),
    ("Blue's turn", AFTER, 9),
    ("Reminder", replace(AFTER, verdict=Verdict("reminder", "")), 9),
    ("Foul", replace(BEFORE, verdict=Verdict("foul", "")), 9),
    ("Question", replace(BEFORE, verdict=Verdict("question", "")), 9),
    ("Camera fault", replace(BEFORE, camera=CameraStatus("trouble", "Unplugged.")), 9),
    ("Red wins", replace(AFTER, phase="over", winners=("red",)), 9),
]

shapes = []
for row, (name, status, seconds) in enumerate(ROWS, 1):
    display = Display(COUNT)
    display.update(BEFORE, 0)
    display.update(status, 0)
    shapes.append(f'<text x="16" y="{row * ROW + 5}" fill="#eee">{name}</text>')
    for led, colour in enumerate(display.colours(seconds)):
        fill = colour.tobytes().hex()
        shapes.append(f'<circle cx="{LEFT + led * PITCH}" cy="{row * ROW}" r="6" fill="#{fill}" stroke="#333"/>')
width, height = LEFT + COUNT * PITCH + 8, (len(ROWS) + 1) * ROW
Path(__file__).with_suffix(".svg").write_text(
    f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="16">'
    f'<rect width="{width}" height="{height}" rx="8" fill="#14171c"/>{"".join(shapes)}</svg>\n'
)
