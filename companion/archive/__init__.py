"""Games in SQLite: the log of the one on the table, and the record of every one that was played."""
