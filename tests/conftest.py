import itertools
import os
import shutil
import signal

import pytest
from hypothesis import settings as hypothesis

from sitesummarizer.crawl.browser import find_browser
from tests.support.runs import COMMAND, ROOT, Crawled, run, scrapy_command
from tests.support.sites import flat_site
from tests.support.web import Reply, Server

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the processes that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def serve():
    servers = []

    def start(*arguments, **options):
        servers.append(Server(*arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def crawl(tmp_path):
    """`scrapy crawl site`, with a JSON feed."""
    numbers = itertools.count()

    def start(url, *extra, env=None, **arguments):
        file = tmp_path / f"summary-{next(numbers)}.json"
        done = run(scrapy_command(url, "-O", file, *extra, **arguments), tmp_path, env)
        return Crawled(done.returncode, done.stderr, file)

    return start


@pytest.fixture
def command(tmp_path):
    """`sitesummarizer`."""
    return lambda *arguments, **options: run([*COMMAND, *arguments], tmp_path, **options)


@pytest.fixture
def refusing_site(serve):
    """A server that answers for its start page and a few more, and refuses the rest."""
    routes = flat_site(40)
    alive = {"/", "/p0", "/p1", "/p2"}
    return serve(lambda path: Reply(status=403) if path in routes.keys() - alive else routes.get(path))


@pytest.fixture
def stalled_site(serve):
    """A server that never answers, so that a crawl of it is sure to be running."""
    return serve(lambda _: Reply(delay=600))


@pytest.fixture(scope="session")
def chromium():
    path = find_browser()
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    return path


@pytest.fixture
def checkout(tmp_path):
    """A copy of what a build needs, since builds write beside their source."""
    copy = tmp_path / "checkout"
    for package in ("sitesummarizer", "pipelines", "models"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "requirements.txt", "README.md", "LICENSE", "scrapy.cfg"):
        shutil.copy(ROOT / name, copy)
    return copy
