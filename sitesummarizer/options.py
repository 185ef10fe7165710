"""The one record of options, shared by `scrapy crawl site -a` and the `sitesummarizer` command."""

import difflib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import PHRASE_METHODS, PRESETS, Configuration, Method
from sitesummarizer.models.records.urls import typed_address, without_credentials
from sitesummarizer.naming import is_plainly_a_path

LARGEST_BUDGET = 20_000
DEEPEST = 1000
LOCAL_FILES = ("path", "since", "labels", "edit")  # the options that name one
_LONGEST_QUERY = 300  # characters; a long question has 200
_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
SWITCHES = ("render", "sitemap", "keep_query")  # on the command line, naming one turns it on
SWITCH_VALUES = (*_TRUE, *_FALSE, "auto")
# As in ann.lee:123/x@example.org, which may be a login or a page of the host ann.lee.
_DOTTED_NAME_AND_PORT = re.compile(r"(?:https?://)?[\w-]+\.[\w.-]+:\d+[/?#]", re.IGNORECASE)


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,12}", text) or not low <= int(text) <= high:
            raise InputError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise InputError(f"{text!r} is not one of {', '.join(choices)}")
        return text.lower()

    return parse


def _boolean(text: str) -> bool:
    if text.lower() not in _TRUE + _FALSE:
        raise InputError(f"{text!r} is not true or false")
    return text.lower() in _TRUE


def _auto_or(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: "auto" if text.lower() == "auto" else parse(text)


def _patterns(given: str | list[str]) -> tuple[str, ...]:
    patterns = (pattern.strip() for pattern in (given.split(",") if isinstance(given, str) else given))
    return tuple(pattern if pattern[0] in "/*" else "/" + pattern for pattern in patterns if pattern)


def _address(text: str) -> str:
    if is_plainly_a_path(text) or text.lower().startswith("file:"):
        raise InputError(f"{without_credentials(text)!r} is not an http or https address; name a local one with path=")
    if credentials_in(text) and _DOTTED_NAME_AND_PORT.match(text):
        raise InputError(
            "cannot tell a password from a port and a path: "
            "write / ? and # in a password as %2F %3F and %23, or @ in a path as %40"
        )
    if not (url := typed_address(text)):
        raise InputError(f"{without_credentials(text)!r} is not an http or https address")
    return url


def _local_path(text: str) -> str:
    if "://" in text:
        raise InputError(f"{without_credentials(text)!r} is an address, and this option takes a local file")
    if not text:
        raise InputError("it is empty")
    return os.path.expanduser(text)  # noqa: PTH111  Path's own raises for an unknown user


def _query(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise InputError("it holds no word")
    if len(text) > _LONGEST_QUERY:
        raise InputError(f"it is longer than {_LONGEST_QUERY} characters")
    return " ".join(text.split())


def _model_name(text: str) -> str:
    if not re.fullmatch(r"[\w@/][\w.:/@+-]{0,199}", text) or "://" in text:
        raise InputError("it takes a model's name; OPENAI_BASE_URL gives its server's address")
    return text


def _language(text: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z]{2,4})?", text):
        raise InputError(f"{text!r} is not a language's code, such as en, de or pt-BR")
    return text.lower().replace("_", "-")


def _option(default: Any, parse: Callable[[str], Any], description: str) -> Any:
    return field(default=default, metadata={"parse": parse, "help": description})


@dataclass(frozen=True)
class Options:
    url: str = _option("", _address, "the start page; example.org means https://example.org/")
    path: str | None = _option(None, _local_path, "a folder, WARC or WACZ file to read in place of the live site")
    query: str | None = _option(None, _query, "summarize what the site says about this")
    since: str | None = _option(None, _local_path, "an earlier summary JSON or saved crawl to compare with")
    llm: str | None = _option(None, _model_name, "a language model that writes the summary, at OPENAI_BASE_URL")
    llm_language: str | None = _option(None, _language, "the language that it writes in, such as en")
    edit: str | None = _option(None, _local_path, "a file with a model's reply to the brief (-o NAME.brief.txt)")
    max_pages: int = _option(1000, whole_number(1, LARGEST_BUDGET), "HTML pages to keep")
    max_depth: int = _option(4, whole_number(0, DEEPEST), "clicks from the start page")
    scope: str = _option("folder", _one_of("folder", "host", "domain"), "stay in the folder, host or domain")
    include: tuple[str, ...] = _option((), _patterns, "read only these paths, such as /docs/*,/blog/*")
    exclude: tuple[str, ...] = _option((), _patterns, "leave out these paths, such as /careers/*")
    publish: tuple[str, ...] = _option((), _patterns, "paths for llms.txt and a model, even if unlinked or private")
    sitemap: bool | str = _option("auto", _auto_or(_boolean), "read the sitemap: auto, true or false")
    keep_query: bool | str = _option("auto", _auto_or(_boolean), "tell pages apart by query: auto, true or false")
    render: bool = _option(False, _boolean, "run the pages' JavaScript in Chromium")
    topics: int | str = _option("auto", _auto_or(whole_number(1, 100)), "the number of topics, or auto")
    key_phrases: int = _option(5, whole_number(0, 50), "key phrases a topic")
    key_sentences: int = _option(5, whole_number(0, 50), "key sentences a topic")
    preset: str = _option("default", _one_of(*PRESETS), "default, or a paper's method: 2004 or 2008")
    clustering: str | None = _option(None, lambda name: Configuration.parse(name).name, "such as xm-cnc-tv-300")
    phrases: str | None = _option(None, _one_of(*PHRASE_METHODS), "key phrase method: " + ", ".join(PHRASE_METHODS))
    labels: str | None = _option(None, str, "a CSV file of url and label, for the clusterings that need classes")
    seed: int = _option(0, whole_number(0, 2**31 - 1), "seed of the clustering")
    given: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)  # as the user spelt them
    credentials: tuple[str, str] | None = field(default=None, repr=False)
    folder: str | None = None  # the file: address of a folder that has no public one, for links that work
    folder_at: str = "/"  # the path that its links expect it at

    @classmethod
    def parse(cls, arguments: Mapping[str, Any]) -> Self:
        """From the text that users type, or from Python values that print as such text. Raises InputError."""
        values = {name: parse_option(name, value) for name, value in arguments.items()}
        if "url" not in values and "path" not in values:
            raise InputError("url is missing: name the site, as in -a url=https://example.org/, or give a path")
        if "llm" in values and "edit" in values:
            raise InputError("give llm or edit, not both")
        preset = PRESETS[values.get("preset", "default")]
        if preset.depth:
            values.setdefault("max_depth", preset.depth)
        if preset.literal_crawl:
            values.setdefault("scope", "host")  # Appendix A knows no folders
        makes_one_topic = preset.clustering == "single" and "clustering" not in values
        if makes_one_topic and values.get("topics", "auto") not in ("auto", 1):
            raise InputError(
                f"topics: preset={values['preset']} makes a single summary; add clustering= to split the site"
            )
        return cls(**values, given=dict(arguments), credentials=credentials_in(str(arguments.get("url", "")).strip()))

    def public(self) -> dict[str, Any]:
        """What a report may show. A report is passed on, so it names a file without the folders above it."""
        values = {name: getattr(self, name) for name in OPTION_FIELDS}
        names = {name: Path(values[name]).resolve().name for name in LOCAL_FILES if values[name]}
        return values | names | ({"folder": self.folder, "folder_at": self.folder_at} if self.folder else {})

    def method(self) -> Method:
        preset = PRESETS[self.preset]
        return replace(
            preset,
            clustering=Configuration.parse(self.clustering) if self.clustering else preset.clustering,
            phrases=self.phrases or preset.phrases,
            topics=self.topics if isinstance(self.topics, int) else None,
            phrase_count=self.key_phrases,
            sentence_count=self.key_sentences,
            seed=self.seed,
        )


OPTION_FIELDS = {option.name: option for option in fields(Options) if option.metadata}


def parse_option(name: str, value: object) -> Any:
    if name not in OPTION_FIELDS:
        similar = difflib.get_close_matches(name, OPTION_FIELDS, n=1)
        hint = f"did you mean {similar[0]}?" if similar else f"the options are {', '.join(OPTION_FIELDS)}"
        raise InputError(f"unknown option {without_credentials(name)!r}: {hint}")
    parse = OPTION_FIELDS[name].metadata["parse"]
    try:
        if isinstance(value, list):
            if parse is not _patterns:
                raise InputError("give one value, not several")
            return _patterns([str(item) for item in value])
        return parse(str(value).strip())
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def credentials_in(typed: str) -> tuple[str, str] | None:
    """The user and password of an address."""
    removed = len(typed) - len(without_credentials(typed))
    if not removed:
        return None
    start = match.end() if (match := re.match(r"[a-z][\w+.-]*:/+", typed, re.IGNORECASE)) else 0
    user, _, password = typed[start : start + removed - 1].partition(":")
    return unquote(user), unquote(password)
