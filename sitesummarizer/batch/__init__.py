"""Many sites: the list, the work for each, and the directory of results."""
