"""Scrapy's log lines, less the repeats."""

import logging
from typing import Any

from scrapy.logformatter import LogFormatter, LogFormatterResult


class OneErrorFormatter(LogFormatter):
    def item_error(self, *arguments: Any, **named: Any) -> LogFormatterResult:
        """The first failure in a pipeline ends the run and is reported then; each page in flight would repeat it."""
        return super().item_error(*arguments, **named) | {"level": logging.DEBUG}
