"""The stories that the judge sets a reading against. Pure: no pixels come here."""
