"""The troubles of a Carcassonne table."""

from companion.simulation.troubles import ANY_TABLE, Trouble

TROUBLES = {
    **ANY_TABLE,
    "late-meeples": Trouble("The meeple follows its tile in a second reach.", 0.7),
    "forgotten-meeples": Trouble("A meeple is left on a finished feature for some turns."),
    "crooked-tiles": Trouble("Tiles are laid carelessly, with gaps and a little turned."),
    "changed-minds": Trouble("A tile is laid, let go, and laid somewhere else."),
}
EVERYDAY = frozenset({"fouls", "late-meeples"})
"""The troubles of `companion simulate`."""
