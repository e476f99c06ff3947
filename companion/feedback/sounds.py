"""A tune for each cue. They differ in rhythm too, for a buzzer that has only one pitch."""

from companion.feedback.cues import Cue, Kind
from hardware.buzzer import Note

LOW, C, E, G, HIGH_C = 262, 1047, 1319, 1568, 2093
REST = Note(0, 0.06)
MOST_PIPS = 5

TUNES: dict[Kind, tuple[Note, ...]] = {
    "accepted": (Note(G, 0.08),),
    "taken-back": (Note(G, 0.08), REST, Note(C, 0.25)),
    "foul": (Note(LOW, 0.35), REST, Note(LOW, 0.35)),
    "question": (Note(C, 0.08), REST, Note(C, 0.08), REST, Note(G, 0.3)),
    "reminder": (Note(E, 0.2), REST, Note(E, 0.08)),
    "winner": (Note(C, 0.12), REST, Note(E, 0.12), REST, Note(G, 0.12), REST, Note(HIGH_C, 0.6)),
    "fault": (Note(G, 0.3), REST, Note(E, 0.3), REST, Note(C, 0.3)),
    "hurry": (Note(E, 0.04), REST) * 4,
    "out-of-time": (Note(G, 0.15), REST, Note(E, 0.15), REST, Note(LOW, 0.9)),
    "done": (Note(HIGH_C, 0.04),),
    "refused": (Note(LOW, 0.2),),
}


def tune_for(cue: Cue) -> tuple[Note, ...]:
    """The cue's tune, then a pip for each point won."""
    return TUNES[cue.kind] + (REST, Note(HIGH_C, 0.04)) * min(sum(cue.points.values()), MOST_PIPS)
