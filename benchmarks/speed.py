"""Whole-process time and memory beside the peers', in one run."""

import argparse
import sys
import tempfile
from collections import defaultdict
from statistics import geometric_mean

from benchmarks.manuals import MANUALS
from benchmarks.running import pages_of, summarize
from benchmarks.serving import serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", default=["postgres", "python", "kernel"], metavar="SITE")
    parser.add_argument("--peers", default="download,crawl,stack")
    parser.add_argument("--latency", type=float, default=0, help="seconds added to each response")
    parsed = parser.parse_args()
    ratios = defaultdict(list)
    for name in parsed.sites:
        with serving(MANUALS[name].pages, parsed.latency) as url, tempfile.NamedTemporaryFile("w") as addresses:
            runs = [summarize(url) for _ in range(3)]
            ours = sorted(cost for _, cost in runs)[1]
            print(*pages_of(runs[0][0]), file=addresses, flush=True)
            print(f"{name:10}{'ours':10}{ours.seconds:6.1f} s{ours.megabytes:6} MB", flush=True)
            for peer in parsed.peers.split(","):
                command = [sys.executable, "-m", "benchmarks.peers", peer]
                _, theirs = summarize(url, "--addresses", addresses.name, command=command)
                ratios[peer].append(theirs.seconds / ours.seconds)
                print(f"{'':10}{peer:10}{theirs.seconds:6.1f} s{theirs.megabytes:6} MB", flush=True)
    for peer, values in ratios.items():
        print(f"{peer} takes {geometric_mean(values):.2f} times as long as we do (geometric mean)")


if __name__ == "__main__":
    main()
