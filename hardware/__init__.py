"""Drivers for cameras, LED strips, buttons and the buzzer. Nothing here knows about games."""
