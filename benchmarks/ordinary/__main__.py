"""Score summaries of ordinary sites, compare two runs, and rate them blind. See docs/benchmarks.md."""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

from benchmarks.manuals import CACHE
from benchmarks.ordinary.comparison import compare
from benchmarks.ordinary.rating import tally, write_sheets
from benchmarks.ordinary.scores import COLUMNS, FURTHER_CRAWLS, METHODS, ROOT, Summarizer, save, score
from benchmarks.ordinary.sites import Site, load
from benchmarks.ordinary.tables import print_heading, print_means, print_row


def chosen_sites(parsed: argparse.Namespace) -> tuple[list[Site], Path]:
    sites = load(parsed.list)
    if unknown := [name for name in parsed.sites if name not in sites]:
        raise ValueError(f"{parsed.list} has no site named {', '.join(unknown)}")
    return [sites[name] for name in parsed.sites or sites], parsed.copies or CACHE / Path(parsed.list).stem


def fetch_all(parsed: argparse.Namespace) -> None:
    sites, copies = chosen_sites(parsed)
    failed = []
    for site in sites:
        if not (copies / site.name).exists():
            print(f"{site.name}: {site.repository}", flush=True)
            try:
                site.fetch(copies)
            except subprocess.CalledProcessError:  # git has said why; one deleted repository need not stop the rest
                failed.append(site.name)
    if failed:
        raise ValueError(f"could not fetch {', '.join(failed)}")


def score_all(parsed: argparse.Namespace) -> None:
    sites, copies = chosen_sites(parsed)
    # Otherwise Python would find the installed package, and score that.
    if not (parsed.checkout / "sitesummarizer" / "__init__.py").is_file():
        raise ValueError(f"{parsed.checkout} is not a checkout of Site Summarizer")
    summarizer = Summarizer(parsed.method, parsed.checkout.resolve(), shlex.split(parsed.options))
    print_heading("site", COLUMNS)
    rows, failed = [], []
    for site in sites:
        try:
            summary, scores = score(site, copies, summarizer, parsed.skip)
        except subprocess.SubprocessError as error:
            print(f"{site.name} failed:\n{error}", file=sys.stderr)
            failed.append(site.name)
            continue
        if parsed.save:
            save(parsed.save, site.name, summary, scores)
        rows.append(scores)
        print_row(site.name, {**scores, **{count: str(scores[count]) for count in ("topics", "pages")}}, COLUMNS)
    if failed:  # means without them would flatter
        raise ValueError(f"could not summarize {', '.join(failed)}")
    print_means(rows, COLUMNS)


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ordinary", description=__doc__)
    commands = parser.add_subparsers(required=True)
    sites = argparse.ArgumentParser(add_help=False)
    sites.add_argument("list", help="tuned, untuned, or the path of a list of your own")
    sites.add_argument("sites", nargs="*", default=[], metavar="SITE", help="only these")
    sites.add_argument("--copies", type=Path, metavar="FOLDER", help=f"holds a folder for each site ({CACHE}/LIST)")

    commands.add_parser("fetch", parents=[sites], help="copy the sites from GitHub").set_defaults(run=fetch_all)

    command = commands.add_parser("score", parents=[sites], help="summarize the copies, and print the scores")
    command.add_argument("--method", choices=METHODS, default="ours")
    command.add_argument("--checkout", type=Path, default=ROOT, metavar="FOLDER", help="score another checkout's code")
    command.add_argument("--options", default="", help="for the command, as in --options='--seed 1'")
    command.add_argument("--skip", nargs="+", default=[], choices=FURTHER_CRAWLS, help="each saves a crawl a site")
    command.add_argument("--save", type=Path, metavar="FOLDER", help="keep the summaries and scores")
    command.set_defaults(run=score_all)

    command = commands.add_parser("compare", help="the differences between two saved runs")
    command.add_argument("old", type=Path)
    command.add_argument("new", type=Path)
    command.set_defaults(run=lambda parsed: compare(parsed.old, parsed.new))

    command = commands.add_parser("sheets", help="write a blind sheet for each of as many raters as there are runs")
    command.add_argument("out", type=Path, help="a new folder")
    command.add_argument("runs", nargs="+", type=Path, help="saved runs; the others are compared with the first")
    command.add_argument("--seed", type=int, default=0)
    command.set_defaults(run=lambda parsed: write_sheets(parsed.out, parsed.runs, parsed.seed))

    command = commands.add_parser("tally", help="the mean marks of each run")
    command.add_argument("out", type=Path, help="the folder of sheets, with the marks filled in")
    command.set_defaults(run=lambda parsed: tally(parsed.out))
    return parser


def main(arguments: list[str] | None = None) -> None:
    parsed = argument_parser().parse_args(arguments)
    try:
        parsed.run(parsed)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
