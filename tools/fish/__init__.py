"""The recipe of the fish game's network: tables are laid, traced, painted and filmed, and then learnt from."""
