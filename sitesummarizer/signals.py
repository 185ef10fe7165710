"""This project's signals, sent through the crawler's signal manager."""

crawl_progressed = object()  # done, expected
pipelines_drained = object()  # no arguments; handlers are awaited before the feeds close
summary_written = object()  # summary
stage_started = object()  # name
