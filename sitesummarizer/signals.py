"""This project's signals, sent through the crawler's signal manager."""

crawl_progressed = object()  # done, expected
crawl_finished = object()  # no arguments; handlers are awaited while requests can still be made
pipelines_drained = object()  # no arguments; handlers are awaited before the feeds close
summary_written = object()  # summary
output_written = object()  # name
run_ended = object()  # no arguments; after the feeds have closed, and before an error is reported
stage_started = object()  # name
