"""Requests and responses, as the crawl, the middlewares and the sources all see them."""
