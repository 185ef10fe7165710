"""Key sentences: the default's readable ones, and the two papers' methods."""
