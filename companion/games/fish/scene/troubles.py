"""The troubles of a fish table."""

from companion.simulation.troubles import ANY_TABLE, Trouble

TROUBLES = {
    **ANY_TABLE,
    "one-colour-fish": Trouble("Fish that differ in number alone.", 0.25, "edition"),
    "ocean-board": Trouble("Pale tiles on a printed sea.", 0.25, "edition"),
    "other-colours": Trouble("Orange, teal, purple, pink and black penguins too.", 0.3),
    "white-bellies": Trouble("Penguins that are only partly in their player's colour.", 0.25),
    "other-layout": Trouble("The tiles are laid in another shape, with holes.", 0.15, "layout"),
    "lost-tile": Trouble("The box has only 59 tiles.", 0.1, "layout"),
    "close-piles": Trouble("Won tiles and spare penguins lie loosely, close to the board."),
    "laying": Trouble("The camera starts before the board is laid.", 0.25),
    "swaps": Trouble("Tiles are swapped before the first penguin is placed.", 0.3),
    "late-tiles": Trouble("The tile is taken in a second reach.", 0.6),
    "forgotten-tiles": Trouble("The tile is left for a long time, or until after the next turn."),
    "changed-minds": Trouble("A penguin is put down, let go, and moved somewhere else."),
    "off-centre": Trouble("Penguins are put down near the edge of their tile."),
    "toppled": Trouble("A penguin falls over, and lies there for some turns.", 0.3),
    "pushed-tiles": Trouble("Taking a tile pushes and turns its neighbours."),
    "early-lifts": Trouble("A stuck penguin is lifted with its tile while its owner plays on.", 0.3),
    "left-standing": Trouble("The penguins of retired players stay on the board.", 0.3),
    "last-run": Trouble("The last player makes all remaining moves in one reach."),
    "scoops": Trouble("A floe that only one penguin can reach is scooped up.", 0.3),
    "sweeping-up": Trouble("The board is swept into the box a few turns before the end.", 0.06),
}
EVERYDAY = frozenset({"fouls", "late-tiles", "clutter"})
"""The troubles of `companion simulate`."""
