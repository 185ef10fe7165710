"""robots.txt, as RFC 9309 has it, and its Content-Signal lines, as contentsignals.org has them."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable

from protego import Protego
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from sitesummarizer.models.records.urls import origin
from sitesummarizer.web.outcome import RobotsUnreachableError
from sitesummarizer.web.responses import PAGE

_LARGEST = 512 * 1024  # what the RFC asks a crawler to read
_USER_AGENT = re.compile(r"user[- ]?agent\b[\s:]*([*\w-]*)", re.IGNORECASE)
_OF_NO_GROUP = re.compile(r"site-?map|host", re.IGNORECASE)
_SIGNAL_LINE = re.compile(r"content-signals?\s*:\s*(/\S*)?(.*)", re.IGNORECASE)
_SIGNAL = re.compile(r"(?<![\w-])(search|ai-input|ai-train)\s*=\s*(yes|no)\b")


class Robots:
    def __init__(self, download: Callable[..., Awaitable[Response | None]], agent: str, *, obey: bool) -> None:
        self._download = download
        self._agent = agent
        self.obey = obey
        self._files: dict[str, asyncio.Future[_File]] = {}

    async def allows(self, url: str) -> bool:
        return not self.obey or _allows((await self._file(url)).rules, url)

    async def crawl_delay(self, url: str) -> float:
        return ((await self._file(url)).rules.crawl_delay("*") or 0.0) if self.obey else 0.0

    async def sitemaps(self, url: str) -> list[str]:
        return list((await self._file(url)).rules.sitemaps)

    async def content_signals(self, url: str) -> dict[str, bool]:
        """Whether the page may be used for "search", "ai-input" and "ai-train". A use that is not stated is absent."""
        signals = (await self._file(url)).signals if self.obey else {}
        return {use: _allows(no, url) for use, (stated, no) in signals.items() if not _allows(stated, url)}

    def waive(self, url: str) -> str | None:
        """Sets aside the rules that ban the start page, after `allows` has refused it or failed. Returns a note."""
        asked = self._files[origin(url)]
        lines = [] if asked.exception() else asked.result().lines
        bans = dict.fromkeys(line for line in lines if not _allows(_parsed([line]), url))
        self._files[origin(url)] = waived = asyncio.get_running_loop().create_future()
        waived.set_result(_File([line for line in lines if line not in bans]))
        if not bans:
            return None
        return f'robots.txt bans the whole site with "{next(iter(bans))}". That was set aside; its other rules hold.'

    def _file(self, url: str) -> asyncio.Future["_File"]:
        if origin(url) not in self._files:
            self._files[origin(url)] = asyncio.ensure_future(self._read(origin(url) + "/robots.txt"))
        return self._files[origin(url)]

    async def _read(self, url: str) -> "_File":
        try:
            response = await self._download(url, is_robots_txt=True)
        except IgnoreRequest:  # it redirects to where we may not go
            response = None
        if response and self.obey and (response.status >= 500 or response.status == 429):
            raise RobotsUnreachableError(f"HTTP {response.status} for robots.txt, so the site's rules are unknown")
        body = response.body[:_LARGEST] if response and response.status in PAGE else b""
        return _File(_lines_for(self._agent, body.decode("utf-8-sig", errors="replace")))


class _File:
    """The lines of one robots.txt that are meant for us."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.rules = _parsed(lines)
        said: dict[str, dict[str, bool]] = {}  # by use and path; of a yes and a no for one path, the no counts
        for match in filter(None, map(_SIGNAL_LINE.match, lines)):
            for use, answer in _SIGNAL.findall(match[2].lower()):
                paths, path = said.setdefault(use, {}), match[1] or "/"
                paths[path] = paths.get(path, True) and answer == "yes"
        # A signal's path is matched as a rule's is, and the longest counts. These ban where it is stated, and where no.
        self.signals = {
            use: (
                _parsed(f"Disallow: {path}" for path in paths),
                _parsed(f"{'Allow' if is_yes else 'Disallow'}: {path}" for path, is_yes in paths.items()),
            )
            for use, paths in said.items()
        }


def _lines_for(agent: str, text: str) -> list[str]:
    """Those of the groups that name `agent`, or else of those for all. Protego would take "site" for our name."""
    ours = re.split(r"[^\w-]", agent.lower())[0]
    groups: dict[str, list[str]] = {}
    common: list[str] = []
    names: set[str] | None = None  # of the group that we are in, as far as they concern us
    has_rules = False
    for line in (line.partition("#")[0].strip() for line in text.splitlines()):
        if match := _USER_AGENT.match(line):
            if has_rules or names is None:
                names, has_rules = set(), False
            if (name := match[1].lower().strip("*") or match[1]) in ("*", ours):
                names.add(name)
                groups.setdefault(name, [])
        elif _OF_NO_GROUP.match(line) or (names is None and _SIGNAL_LINE.match(line)):
            common.append(line)
        elif names is not None and (":" in line or "/" in line):
            has_rules = True
            for name in names:
                groups[name].append(line)
    return common + groups.get(ours, groups.get("*", []))


def _parsed(lines: Iterable[str]) -> Protego:
    return Protego.parse("\n".join(["User-agent: *", *lines]))


def _allows(rules: Protego, url: str) -> bool:
    return bool(rules.can_fetch(url, "*"))
