"""From pixels to tiles and meeples: the two networks, the lattice, and what was taught."""
