"""Carcassonne on the virtual table."""
