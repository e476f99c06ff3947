"""Carcassonne with The River, the Abbot, Fishermen and Fish Huts."""
