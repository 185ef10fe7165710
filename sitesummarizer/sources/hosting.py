"""A build's `_redirects` and `_headers` files, as Netlify and Cloudflare Pages read them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from scrapy.http import Headers

from sitesummarizer.models.records.urls import page_key, path_of, resolve

_SOURCE = re.compile(r"(?:(https?)://([^/]+))?(/.*)?")
_PLACEHOLDER = re.compile(r":([A-Za-z]\w*)", re.ASCII)
_STATUS = re.compile(r"([1-5][0-9][0-9])(!?)")
_SCHEME_OR_PATH = ("/", "http://", "https://")
_ANY_NAME, _RULES = "/any", "/rules"  # keys of the tree; no name in a path has a slash
# The others change nothing that is read, or describe a packing that the file does not have.
_HEADERS_KEPT = ("x-robots-tag", "content-language", "content-type", "basic-auth")


class Redirect(NamedTuple):
    status: int  # 200 serves the target's file at the address that was asked for
    target: str


@dataclass
class _Rule:
    line: int
    source: str
    words: list[str] = field(default_factory=list)  # the rest of a redirect's line, or the lines of a header's block

    @cached_property
    def _pattern(self) -> tuple[re.Pattern[str], list[str]]:
        """For an address's path, with a name for each group. No star but the last gives back what it took."""
        path = unquote(_parts(self.source)[2]).rstrip("/")
        names: list[str] = []
        pattern = ""
        pieces = path.split("*")
        for number, piece in enumerate(pieces):
            literals = re.split(rf"(?<=/){_PLACEHOLDER.pattern}", piece, flags=re.ASCII)
            names += ["splat"] * bool(number) + literals[1::2]
            rest = "([^/]+)".join(map(re.escape, literals[::2]))
            pattern += rest if not number else f"(.*){rest}" if number == len(pieces) - 1 else f"(?>(.*?){rest})"
        return re.compile(pattern + "/?", re.DOTALL), names

    def match(self, url: str) -> dict[str, str] | None:
        """The values of the placeholders. /a and /a/ are one path."""
        host = _parts(self.source)[1].lower().split(".")
        asked = url.split("/")[2].split(".")
        fits = len(host) == len(asked) and all(a == b or a[:1] in ":*" for a, b in zip(host, asked, strict=True))
        pattern, names = self._pattern
        path = unquote(path_of(url), errors="surrogateescape")
        if (fits or host == [""]) and (found := pattern.fullmatch(path) or pattern.fullmatch(path + "/")):
            values = (quote(value, safe="/!$&'()*+,;=:@", errors="surrogateescape") for value in found.groups())
            return dict(zip(names, values, strict=True))
        return None


class _Tree:
    """Rules by the names in their paths, so that an address meets only those that may fit it."""

    def __init__(self, rules: list[_Rule]) -> None:
        self._root: dict[str, Any] = {}
        for rule in rules:
            node = self._root
            for name in filter(None, unquote(_parts(rule.source)[2]).split("/")):
                if "*" in name:
                    break
                node = node.setdefault(_ANY_NAME if _PLACEHOLDER.match(name) else name, {})
            node.setdefault(_RULES, {})[rule.line] = rule

    def near(self, *urls: str) -> list[_Rule]:
        """In the file's order."""
        found: dict[int, _Rule] = dict(self._root.get(_RULES, {}))
        for url in urls:
            nodes = [self._root]
            for name in filter(None, unquote(path_of(url)).split("/")):
                nodes = [node[key] for node in nodes for key in (name, _ANY_NAME) if key in node]
                for node in nodes:
                    found |= node.get(_RULES, {})
        return [found[line] for line in sorted(found)]


class Hosting:
    def __init__(self, redirects: str, headers: str) -> None:
        """The text of the two files. As at the hosts, a line that makes no sense is passed over."""
        lines = ((number, re.split(r"\s#", line)[0].split()) for number, line in _lines(redirects))
        self._redirects = _Tree([_Rule(n, words[0], words[1:]) for n, words in lines if _is_a_source(words[0])])
        blocks: list[_Rule] = []
        for number, line in _lines(headers):
            if _is_a_source(line):
                blocks.append(_Rule(number, line))
            elif blocks and line.lstrip("! ").lower().startswith(_HEADERS_KEPT):
                blocks[-1].words.append(line)
        self._headers = _Tree([block for block in blocks if block.words])

    def redirect(self, url: str, *, has_file: bool) -> Redirect | None:
        """By the first rule that fits a visitor with no login or cookie. Only a forced rule counts before a file."""
        for rule in self._redirects.near(url):
            values = rule.match(url) if _parts(rule.source)[0] in ("", url.partition(":")[0]) else None
            if values is not None and (answer := _answer(rule.words, url, values, has_file=has_file)):
                return answer
        return None

    def headers(self, *spellings: str) -> Headers:
        """Those of every block that fits any of a file's addresses. `! Name` takes an earlier block's header back."""
        headers = Headers()
        for rule in self._headers.near(*spellings):
            if any(rule.match(url) is not None for url in spellings):
                for name, _, value in (line.partition(":") for line in rule.words):
                    if name.startswith("!"):
                        headers.pop(name.strip("! "), None)
                    else:
                        headers.appendlist(name.strip(), value.strip())
        return headers


def _answer(words: list[str], url: str, values: dict[str, str], *, has_file: bool) -> Redirect | None:
    """`words` follow the source: [name=:value ...] [target] [status[!]] [Condition=value ...]."""
    rest, wanted = list(words), {}
    while rest and "=" in rest[0] and not rest[0].startswith(_SCHEME_OR_PATH):
        name, _, value = rest.pop(0).partition("=")
        wanted[name] = value
    target = rest.pop(0) if rest and not _STATUS.fullmatch(rest[0]) else ""
    status = _STATUS.fullmatch(rest.pop(0)) if rest and "=" not in rest[0] else _STATUS.fullmatch("301")
    if not status or (has_file and not status[2]):
        return None
    query = url.partition("?")[2]
    given = dict(pair.partition("=")[::2] for pair in query.split("&") if pair)
    if wanted and (wanted.keys() != given.keys() or any(v[:1] != ":" and given[k] != v for k, v in wanted.items())):
        return None
    conditions = {word.partition("=")[0].lower() for word in rest} - {"sign"}
    if conditions or not target:
        return Redirect(401, url) if "role" in conditions and status[1] == "200" else None
    values |= {value[1:]: given[name] for name, value in wanted.items()}
    target = _PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), target).partition("#")[0]
    address = resolve(url, target if wanted or not query or "?" in target else f"{target}?{query}")
    # One that only respells the address, as from www or to a closing slash, leads to the same file.
    if not address or (status[1].startswith("3") and page_key(address) == page_key(url)):
        return None
    return Redirect(int(status[1]), address)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(map(str.strip, text.splitlines())) if line[:1] not in "#")


def _is_a_source(word: str) -> bool:
    return word.startswith(_SCHEME_OR_PATH)


def _parts(source: str) -> tuple[str, ...]:
    """The scheme, the host and the path. Any may be empty."""
    return match.groups("") if (match := _SOURCE.fullmatch(source)) else ("", "", source)
