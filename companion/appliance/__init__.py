"""Attaches the camera, lights, buttons, buzzer and systemd to a table."""
