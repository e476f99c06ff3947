"""What the lights and the buzzer say about a Status, for any game. Pure: time is passed in, colours come out."""
