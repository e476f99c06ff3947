"""Drivers for cameras, LED strips, buttons, the buzzer and the disk. Nothing here knows about games."""
