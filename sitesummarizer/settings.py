"""Project settings. docs/settings.md describes the SITE_ and SUMMARY_ ones."""

from scrapy.settings import default_settings

from sitesummarizer import __version__
from sitesummarizer.feeds import formats
from sitesummarizer.models.slim_imports import doing_without

# Scrapy imports this next. It would load pydantic in case an item is such a model, and ours are dataclasses.
with doing_without("pydantic"):
    import itemadapter  # noqa: F401

BOT_NAME = "sitesummarizer"
SPIDER_MODULES = ["sitesummarizer.spider"]
COMMANDS_MODULE = "sitesummarizer.scrapy_commands"
ADDONS = {"sitesummarizer.running.run.Run": 0, "sitesummarizer.web.libraries.LibraryAdjustments": 1}
ITEM_PIPELINES = {
    "sitesummarizer.pipelines.text.TextPipeline": 100,
    "sitesummarizer.pipelines.narrative.NarrativePipeline": 200,
    "sitesummarizer.pipelines.links.LinksPipeline": 300,
    "sitesummarizer.closing.ClosingHook": 900,
}
EXTENSIONS = {
    "sitesummarizer.closing.Closing": 100,
    "sitesummarizer.commands.terminal.Terminal": 200,
}
# Scrapy imports even a disabled extension, and these two open ports and bring a web server with them.
EXTENSIONS_BASE = {
    name: order
    for name, order in default_settings.EXTENSIONS_BASE.items()
    if not name.endswith(("TelnetConsole", "RemoteControl"))
}
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Appendix A of the 2008 paper
SITE_PRUNE_AT = 500
SITE_PRUNE_KEEP = 10
SITE_TEXT_LIMIT = 50_000
SITE_RAW_LIMIT = 0
SITE_KEEP_ALL_TEXT = False
SITE_FOLLOW_PUNCTUATION = False
SITE_FOLLOW_USER_FOLDERS = False
SITE_KEEP_WALLS = False

# Limits, well above real pages
DOWNLOAD_MAXSIZE = 10 * 1024 * 1024
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_TIMEOUT = 20
DNS_TIMEOUT = 20
REDIRECT_MAX_TIMES = 10
SITE_MAX_NESTING = 2000
SITE_MAX_LINKS = 50_000
SITE_MAX_RETRY_AFTER = 120
SITE_REQUESTS_PER_PAGE = 5
RESPONSE_MAX_ACTIVE_SIZE = 0  # the crawl bounds its own requests, and drops each response once parsed

# Politeness
USER_AGENT = f"SiteSummarizer/{__version__} (summarizes a site for the person who asked; obeys robots.txt)"
ROBOTSTXT_USER_AGENT = "SiteSummarizer"
ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS_PER_DOMAIN = 8
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
HTTPCACHE_POLICY = "sitesummarizer.middlewares.cache.Policy"

# Safety
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = dict.fromkeys(("data", "file", "ftp", "s3"))
TWISTED_DNS_RESOLVER = "sitesummarizer.web.resolver.Resolver"
SITE_FORBID_PRIVATE = False
SITE_PUBLIC_NETWORKS: list[str] = []
SITE_BROWSER = None

DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.httpcache.HttpCacheMiddleware": None,
    "sitesummarizer.middlewares.cache.Cache": 900,
    "sitesummarizer.middlewares.credentials.Credentials": 920,
    "sitesummarizer.middlewares.guard.AddressGuard": 930,
    "sitesummarizer.middlewares.pace.Pace": 950,  # after the cache, whose answers need no wait
    # The fetcher does these, since each hop must pass the crawl's rules.
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
    "scrapy.downloadermiddlewares.uriuserinfo.UriUserInfoMiddleware": None,
}
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}  # they work on requests, and the spider yields only pages
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"  # the report lists what failed

EXPORTER = "sitesummarizer.running.storage.Exporter"
# `scrapy crawl -o` goes by the last suffix alone, so it must know "gz".
FEED_EXPORTERS = dict.fromkeys([*formats.BY_NAME, "gz"], EXPORTER) | dict.fromkeys(("xml", "marshal", "pickle"))
FEED_STORAGES = dict.fromkeys(("", "file"), "sitesummarizer.running.storage.WholeFileStorage")
FEED_STORE_EMPTY = False  # a failed run leaves the last report alone
SUMMARY_TEMPLATE = None
SUMMARY_JOB_FEEDS: list[str] = []
SUMMARY_SAVE_BY_DEFAULT = True
SUMMARY_DIGEST = True
SUMMARY_LLM_CONTEXT = 0
SUMMARY_LLM_TIMEOUT = 600

LOG_FORMATTER = "sitesummarizer.commands.terminal.OneErrorFormatter"
LOG_LEVEL = "INFO"
LOG_FORMAT = "%(levelname)s: %(message)s"
