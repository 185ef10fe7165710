"""Which pages are read, in which order, and how each is fetched."""
