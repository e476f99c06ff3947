"""Which camera a table goes by: one of its own, or a phone that sends pictures."""
