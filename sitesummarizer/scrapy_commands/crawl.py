"""`scrapy crawl`, with the worker started as soon as the command is known."""

from argparse import Namespace

from scrapy.commands import crawl

from sitesummarizer.running import worker


class Command(crawl.Command):
    def process_options(self, args: list[str], opts: Namespace) -> None:
        super().process_options(args, opts)
        if args == ["site"]:
            worker.start_early()
