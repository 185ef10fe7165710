"""What one would otherwise put together: python -m benchmarks.peers NAME URL -o FILE [--addresses FILE].

download   Scrapy fetches a list of addresses and looks at none of them
crawl      Scrapy's CrawlSpider follows links and analyses nothing
topics     that crawl, then trafilatura and K-means on LSA
stack      those topics, then YAKE and LexRank
"""

import argparse
import json
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import HtmlResponse, Response
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

_BUDGET = 1000
_TOPIC_TEXT = 50_000  # characters; LexRank compares every sentence with every other


def fetch(start: list[str], *, follow: bool) -> dict[str, bytes]:
    bodies: dict[str, bytes] = {}

    def keep(response: Response, **_: Any) -> list[Any]:
        if len(bodies) < _BUDGET and isinstance(response, HtmlResponse):
            bodies[response.url] = response.body
        return []

    rule = Rule(LinkExtractor(allow_domains=urlsplit(start[0]).netloc), keep, follow=True)
    members = {"name": "peer", "start_urls": start, "rules": [rule] * follow, "parse_start_url": staticmethod(keep)}
    breadth_first = {"DEPTH_PRIORITY": 1, "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue"}
    off = dict.fromkeys(
        ("LOG_ENABLED", "TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED", "METAREFRESH_ENABLED"), False
    )
    process = AsyncCrawlerProcess({"DEPTH_LIMIT": 4, "CLOSESPIDER_PAGECOUNT": _BUDGET, **breadth_first, **off})
    process.crawl(type("Peer", (CrawlSpider,), members))
    process.start()
    return bodies


def clusters(bodies: dict[str, bytes]) -> list[dict[str, str]]:
    """Each topic's texts, by address."""
    import trafilatura
    from sklearn import cluster, decomposition, feature_extraction, metrics, pipeline, preprocessing

    texts = {url: trafilatura.extract(body) or "" for url, body in sorted(bodies.items())}
    points = pipeline.make_pipeline(
        feature_extraction.text.TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True),
        decomposition.TruncatedSVD(min(100, len(texts) - 1), random_state=0),
        preprocessing.Normalizer(),
    ).fit_transform(list(texts.values()))
    tried = (cluster.KMeans(count, random_state=0).fit_predict(points) for count in range(4, 21, 2))
    labels = max(tried, key=lambda labels: metrics.silhouette_score(points, labels))
    return [{url: texts[url] for url, own in zip(texts, labels, strict=True) if own == label} for label in set(labels)]


def phrases_and_sentences(texts: dict[str, str]) -> list[str]:
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from yake import KeywordExtractor

    splitter = SimpleNamespace(to_sentences=re.compile(r"(?<=\.) ").split, to_words=re.compile(r"\w+").findall)
    text = "\n\n".join(each[: _TOPIC_TEXT // len(texts)] for each in texts.values())
    sentences = LexRankSummarizer()(PlaintextParser(text, splitter).document, 5)
    return [*(phrase for phrase, _ in KeywordExtractor(top=5).extract_keywords(text)), *map(str, sentences)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=("download", "crawl", "topics", "stack"))
    parser.add_argument("url")
    parser.add_argument("-o", type=Path, required=True)
    parser.add_argument("--addresses", type=Path)
    parsed = parser.parse_args()
    only_listed = parsed.peer == "download"
    bodies = fetch(parsed.addresses.read_text().split() if only_listed else [parsed.url], follow=not only_listed)
    groups = clusters(bodies) if parsed.peer in ("topics", "stack") else [dict.fromkeys(bodies, "")]
    said = phrases_and_sentences if parsed.peer == "stack" else lambda _: []
    topics = [{"pages": [{"url": url} for url in texts], "said": said(texts)} for texts in groups]
    parsed.o.write_text(json.dumps([{"topics": topics}]))


if __name__ == "__main__":
    main()
