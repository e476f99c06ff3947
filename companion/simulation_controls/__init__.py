"""Connects the simulation to a table: its controls on the page, and automatic answers to the referee's questions."""
