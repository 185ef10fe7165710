"""Item pipelines. Each attaches one thing to a Page."""
