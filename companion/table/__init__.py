"""The loop that owns a game: commands and readings go in, an immutable Status comes out."""
