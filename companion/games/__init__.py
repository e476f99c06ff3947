"""One folder a game, with the same parts under the same names. Only the registry names them."""
