"""What a game must offer, the log, and how a reading becomes a verdict. Pure: no I/O, no clock, no OpenCV."""
