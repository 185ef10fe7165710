"""`sitesummarizer evaluate URL --labels labels.csv`: compare clusterings on one crawl."""

import os
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

from sitesummarizer.commands.arguments import Parser, scrapy_settings, spider_arguments
from sitesummarizer.feeds.formats import Need
from sitesummarizer.feeds.targets import partial_name
from sitesummarizer.files import check_writable, print_lines, write_whole
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Configuration
from sitesummarizer.naming import site_arguments
from sitesummarizer.options import Options, whole_number
from sitesummarizer.running.request import Request

_PAPERS_BEST = ("xm-cnc-tv-{100,300,500}", "xm-out-{100,300,500}", "xm-cnc-tv-300+out-300@{0.2,0.4,0.6,0.8}")
_UNMATCHED_SHOWN = 5


def run(arguments: list[str]) -> int:
    parser = Parser("evaluate", "Crawl once, and score the chosen clusterings and the default against your labels.")
    parser.add_site_arguments()
    parser.add_argument("--labels", type=Path, required=True, metavar="FILE", help="a CSV of address and label")
    parser.add_argument(
        "-c",
        "--clustering",
        action="extend",
        nargs="+",
        metavar="NAME",
        help=f"names, with {{a,b}} for a series (default: {' '.join(_PAPERS_BEST)})",
    )
    parser.add_argument("--seeds", default="20", metavar="N", help="runs of each (default: 20)")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("evaluation.csv"),
        metavar="FILE",
        help="the CSV; the plot goes beside it as .svg",
    )
    parser.add_crawl_arguments(
        without=(
            "labels",
            "clustering",
            "phrases",
            "key_phrases",
            "key_sentences",
            "query",
            "since",
            "publish",
            "llm",
            "llm_language",
            "edit",
        )
    )
    parsed = parser.parse(arguments)
    crawl_arguments = site_arguments(parsed.site, parsed.url, parsed.path) | spider_arguments(parsed)
    options = Options.parse(crawl_arguments)
    names = [name for pattern in parsed.clustering or _PAPERS_BEST for name in expand(pattern) if name != "default"]
    configurations = list(dict.fromkeys(map(Configuration.parse, names)))
    seeds = range(options.seed, options.seed + whole_number(2, 1000)(parsed.seeds))
    plot = parsed.output.with_suffix(".svg")
    if parsed.output.suffix.lower() != ".csv" or parsed.output.resolve() == parsed.labels.resolve():
        raise InputError(f"-o {parsed.output}: name a .csv file other than the labels")
    for path in (parsed.output, plot):
        check_writable(path)

    from sitesummarizer.models.papers.gold_labels import read_labels
    from sitesummarizer.running.runner import run_here

    # A mistake in the file is refused before the crawl. A folder or an archive gives its address only once it is open.
    labels = read_labels(parsed.labels, options.url or "http://localhost/")
    settings = {"SUMMARY_SAVE_BY_DEFAULT": False, "SUMMARY_DIGEST": False} | scrapy_settings(parsed)
    crawl = run_here(Request(options, settings, Need.PAGES)).result
    if not crawl.summary or crawl.error:
        return 1
    if options.path:
        labels = read_labels(parsed.labels, crawl.summary.url)
    is_set_aside = not crawl.summary.is_whole and parsed.output.exists()
    table, plot = (Path(partial_name(str(path))) if is_set_aside else path for path in (parsed.output, plot))

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in a crawl's worker, so that the topics are the same
    from tqdm import tqdm

    from sitesummarizer.commands import evaluation_report as comparison
    from sitesummarizer.models.papers.evaluation import Evaluation

    method = replace(crawl.method, labels=labels)
    evaluation = Evaluation(crawl.kept.pages, crawl.kept.places, method)
    if unmatched := evaluation.unmatched:
        shown = ", ".join(unmatched[:_UNMATCHED_SHOWN]) + (", …" if unmatched[_UNMATCHED_SHOWN:] else "")
        print(
            f"{len(unmatched):,} of {len(labels):,} labelled addresses match no page that was read: {shown!r}",
            file=sys.stderr,
        )
    chosen = [None, *configurations]
    runs: comparison.Runs = {configuration: [] for configuration in chosen}
    for configuration, seed in tqdm(
        list(product(chosen, seeds)), desc="Clustering", unit=" runs", leave=False, disable=None
    ):
        runs[configuration].append(evaluation.score(configuration, seed))
    rows = comparison.compare(runs)
    write_whole(table, comparison.as_csv(rows))
    write_whole(plot, comparison.plot(rows))
    lines = [f"{evaluation.labelled:,} labelled pages, {len(seeds)} seeds. p: paired t-test against the default."]
    if any(configuration.needs_classes for configuration in configurations):
        lines.append("IG, MI and CHI selected their features with these same labels, so they are upper bounds.")
    print_lines(*lines, comparison.table(rows), f"Wrote {table} and {plot}")
    return int(is_set_aside)


def expand(pattern: str) -> list[str]:
    """`xm-out-{100,300}` is two names, and so is `xm-out-100,xm-out-300`."""
    before, brace, rest = pattern.partition("{")
    choices, closed, after = rest.partition("}")
    if not (brace and closed):
        return [name for name in pattern.split(",") if name]
    return [name for choice in choices.split(",") for name in expand(before + choice + after)]
