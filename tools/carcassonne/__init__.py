"""Trains the two networks that read Carcassonne tiles. See docs/recognition-carcassonne.md."""
