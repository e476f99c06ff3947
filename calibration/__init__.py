"""Where things are in the camera's picture: the lens, the play area and the LEDs. Nothing here knows about games."""
