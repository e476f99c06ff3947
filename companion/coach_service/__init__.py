"""Brings a game's coach to the table: hints, computer players, settled results and reviews. It knows no game."""
