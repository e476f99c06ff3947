"""Tabletop Companion: a camera referee and scoreboard. These modules are internal; see docs/architecture.md."""
