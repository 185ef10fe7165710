"""What one would otherwise put together: python -m benchmarks.peers NAME URL -o FILE [--addresses FILE].

download   Scrapy fetches a list of addresses and looks at none of them
crawl      Scrapy's CrawlSpider follows links and analyses nothing
stack      that crawl, then trafilatura, K-means on LSA, YAKE and LexRank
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


def usual_stack(bodies: dict[str, bytes]) -> list[dict[str, Any]]:
    import trafilatura
    from sklearn import cluster, decomposition, feature_extraction, metrics, pipeline, preprocessing
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from yake import KeywordExtractor

    texts = {url: trafilatura.extract(body) or "" for url, body in bodies.items()}
    points = pipeline.make_pipeline(
        feature_extraction.text.TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True),
        decomposition.TruncatedSVD(min(100, len(texts) - 1), random_state=0),
        preprocessing.Normalizer(),
    ).fit_transform(list(texts.values()))
    tried = (cluster.KMeans(count, random_state=0).fit_predict(points) for count in range(4, 21, 2))
    labels = max(tried, key=lambda labels: metrics.silhouette_score(points, labels))
    splitter = SimpleNamespace(to_sentences=re.compile(r"(?<=\.) ").split, to_words=re.compile(r"\w+").findall)
    topics = []
    for label in sorted(set(labels)):
        urls = [url for url, own in zip(texts, labels, strict=True) if own == label]
        text = "\n\n".join(texts[url][: _TOPIC_TEXT // len(urls)] for url in urls)
        sentences = LexRankSummarizer()(PlaintextParser(text, splitter).document, 5)
        phrases = KeywordExtractor(top=5).extract_keywords(text)
        topics.append(
            {"pages": [{"url": url} for url in urls], "said": [*map(str, sentences), *(p for p, _ in phrases)]}
        )
    return topics


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=("download", "crawl", "stack"))
    parser.add_argument("url")
    parser.add_argument("-o", type=Path, required=True)
    parser.add_argument("--addresses", type=Path)
    parsed = parser.parse_args()
    only_listed = parsed.peer == "download"
    bodies = fetch(parsed.addresses.read_text().split() if only_listed else [parsed.url], follow=not only_listed)
    topics = usual_stack(bodies) if parsed.peer == "stack" else [{"pages": [{"url": url} for url in bodies]}]
    parsed.o.write_text(json.dumps([{"topics": topics}]))


if __name__ == "__main__":
    main()
