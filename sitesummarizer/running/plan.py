"""From a request to a plan: open the source, complete the settings, and refuse what cannot work before it starts."""

from dataclasses import dataclass, replace

from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from sitesummarizer import settings as project_settings
from sitesummarizer.feeds.formats import Need
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.method import CLASSIFIERS, Method
from sitesummarizer.models.papers.gold_labels import read_labels
from sitesummarizer.options import LOCAL_FILES, Options
from sitesummarizer.sources.source import Source

# Scrapy lets a user's table replace the project's. The run would then be unguarded, or write nothing.
_COMPONENT_TABLES = ("ITEM_PIPELINES", "EXTENSIONS", "DOWNLOADER_MIDDLEWARES")
_OTHER_TABLES = ("DOWNLOAD_HANDLERS", "FEED_EXPORTERS", "FEED_STORAGES")


@dataclass(frozen=True)
class Plan:
    options: Options  # with the address and the defaults that a folder or an archive gives
    method: Method
    source: Source | None  # in place of the live site
    needs: Need

    @property
    def keeps_views(self) -> bool:
        return bool(self.options.since) or Need.VIEWS in self.needs

    @property
    def keeps_text(self) -> bool:
        """Whether the worker keeps each page's whole text."""
        return self.keeps_views or bool(self.options.query) or Need.QUESTIONS in self.needs


def make_plan(options: Options, settings: BaseSettings) -> Plan:
    """Without its needs, which come from the outputs. Raises InputError."""
    files = [name for name in LOCAL_FILES if getattr(options, name)]
    if files and settings.getbool("SITE_FORBID_PRIVATE"):
        raise InputError(f"{files[0]}: it names a local file, which SITE_FORBID_PRIVATE forbids")
    source = None
    if options.path:
        from sitesummarizer.sources.opening import open_source

        source, options = open_source(options)
        settings.setdict(source.settings, "spider")  # above the project's, and below the user's
    models = {name: settings.get(f"SUMMARY_{name.upper()}_MODEL") for name in CLASSIFIERS}
    method = replace(
        options.method(),
        labels=read_labels(options.labels, options.url) if options.labels else {},
        classifier_files={name: str(file) for name, file in models.items() if file},
    )
    return Plan(options, method, source, Need.NOTHING)


def mend_settings(settings: BaseSettings) -> None:
    """Raises ArgumentError, but only once it has removed all that Scrapy would trip over."""
    for name in (*_COMPONENT_TABLES, *_OTHER_TABLES):
        for key, value in getattr(project_settings, name, {}).items():
            if key not in settings[name]:
                settings[name].set(key, value, "project")
    problems = []
    if settings["JOBDIR"]:
        settings.set("JOBDIR", None, "cmdline")
        problems.append("JOBDIR is not supported: to resume a crawl, run it with -s HTTPCACHE_ENABLED=1 each time")
    for name in _COMPONENT_TABLES:
        for path in set(settings[name]) - set(getattr(project_settings, name, {})):
            try:
                load_object(path)
            except (ImportError, NameError, ValueError) as error:
                del settings[name][path]
                problems.append(f"{name}: cannot load {path}: {error}")
    if problems:
        raise ArgumentError(problems[0])
