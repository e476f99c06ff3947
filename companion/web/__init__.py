"""The page on phones and the HTTP routes behind it. It knows a game only through `games.kit`."""
