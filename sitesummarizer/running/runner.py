"""Run one crawl in this process, with the project's settings whatever the current folder holds."""

import sys
from collections.abc import Callable
from pathlib import Path

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import BaseSettings, Settings

from sitesummarizer import settings as project_settings
from sitesummarizer.files import check_writable
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import LOCAL_FILES
from sitesummarizer.running.request import Progress, Request, progressed
from sitesummarizer.running.run import Run
from sitesummarizer.spider import SiteSpider


def run_here(
    request: Request, on_progress: Callable[[Progress], object] = lambda _: None, *, handle_signals: bool = True
) -> Run:
    """Once a process, since Twisted's reactor does not restart. Raises InputError for a bad setting."""

    def report(progress: Progress) -> None:
        on_progress(progress)

    process = AsyncCrawlerProcess(_settings(request))
    crawler = process.create_crawler(SiteSpider)
    crawler.signals.connect(report, progressed)
    process.crawl(crawler, request)
    process.start(install_signal_handlers=handle_signals)
    run = crawler.get_addon(Run)
    if not run or not (run.result.summary or run.result.error):
        sys.exit(1)  # Scrapy could not start, and the log's last line says why
    return run


def _settings(request: Request) -> Settings:
    overrides = request.settings
    settings = Settings()
    settings.setmodule(project_settings, "project")
    for name, value in overrides.items():
        _check_setting(name, value, default=settings[name])
    settings.setdict(dict(overrides), "cmdline")
    settings["ADDONS"].update(project_settings.ADDONS, "project")  # a user's table would replace it
    if settings["LOG_FILE"]:
        check_writable(Path(settings["LOG_FILE"]), [getattr(request.options, name) for name in LOCAL_FILES])
        Path(settings["LOG_FILE"]).parent.mkdir(parents=True, exist_ok=True)
    return settings


def _check_setting(name: str, value: object, default: object) -> None:
    """It must be of its default's kind. Scrapy would find out only when it is used, with a traceback."""
    given = BaseSettings({name: value})
    kinds: list[tuple[type | tuple[type, ...], Callable[[str], object], str]] = [
        (bool, given.getbool, "1 or 0"),
        ((int, float), given.getfloat, "a number"),
        (BaseSettings, given.getdict, 'a JSON object, such as {"key": 1}'),
    ]
    for kind, read, description in kinds:
        if isinstance(default, kind) and value is not None:
            try:
                read(name)
            except (TypeError, ValueError):
                raise InputError(f"the setting {name} must be {description}") from None
            return
