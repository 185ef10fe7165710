"""Big sites, long menus and many sites, generated from the manuals' own paragraphs."""

import argparse
import os
import random
import re
import tempfile
from contextlib import ExitStack
from html import escape
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from benchmarks.manuals import TUNED_ON
from benchmarks.running import COMMAND, measure, summarize
from benchmarks.serving import serving

_FAN_OUT = 25


def sentences_by_subject() -> list[list[str]]:
    subjects = []
    for name in ("postgres", "python", "django", "apache", "handbook"):
        trees = map(LexborHTMLParser, TUNED_ON[name].pages.values())
        texts = (" ".join(node.text().split()) for tree in trees for node in tree.css("p, div.para"))
        sentences = [
            escape(part) + "." for text in texts for part in text.removesuffix(".").split(". ") if len(part) > 40
        ]
        subjects += [sentences[start : start + 4000] for start in range(0, len(sentences) - 3999, 4000)]
    return subjects


def generated_site(size: int, subjects: list[list[str]], seed: int = 0) -> dict[str, bytes]:
    """A tree of pages of about 700 words, each with a menu of 25 links and 8 cross links. Each branch has a subject."""
    chance = random.Random(seed)

    def links(numbers: list[int] | range) -> str:
        return "<ul>" + "".join(f'<li><a href="{n}.html">Page {n}</a></li>' for n in numbers if 0 < n < size) + "</ul>"

    pages = {}
    for number in range(size):
        branch = number
        while branch > _FAN_OUT:
            branch = (branch - 1) // _FAN_OUT
        subject = subjects[(seed + branch) % len(subjects)]
        text = "".join(f"<p>{' '.join(chance.choices(subject, k=3))}</p>" for _ in range(12))
        below = links(range(number * _FAN_OUT + 1, (number + 1) * _FAN_OUT + 1))
        related = links([number + chance.randrange(-40, 40) for _ in range(8)])
        menu = f"<nav>{links(range(_FAN_OUT + 1))}</nav>"
        page = f"<title>Page {number}</title>{menu}<h1>Page {number}</h1>{text}{below}{related}"
        pages[f"{number or 'index'}.html"] = page.encode()
    return pages


def long_menu(subjects: list[list[str]], size: int = 3000) -> None:
    """Every page has a menu of all the others, in folders small enough not to be pruned."""
    names = {name: f"{number // 100}/{name}" for number, name in enumerate(generated_site(size, subjects))}
    entries = "".join(f'<li><a href="/{path}">About {name}</a></li>' for name, path in names.items())
    menu = f"<nav><ul>{entries}</ul></nav>".encode()
    texts = {
        name: re.sub(rb"<nav>.*</nav>|<ul>.*?</ul>", b"", page) for name, page in generated_site(size, subjects).items()
    }
    pages = {names[name]: text + menu for name, text in texts.items()}
    with serving(pages | {"index.html": pages.pop("0/index.html")}) as url:
        summary, cost = summarize(url)
        print(f"{summary['crawl']['pages']} pages with {size} links each: {cost.seconds:.1f} s, {cost.megabytes} MB")


def big_sites(subjects: list[list[str]]) -> None:
    for name, pages in (("kernel", TUNED_ON["kernel"].pages), ("generated", generated_site(20_000, subjects))):
        with serving(pages) as url:
            for budget in (1000, 10_000, 20_000)[: 2 if name == "kernel" else 3]:
                summary, cost = summarize(url, f"--max-pages={budget}", "--max-depth=20")
                print(
                    f"{name:10}{summary['crawl']['pages']:7} pages{cost.seconds:7.1f} s{cost.megabytes:6} MB",
                    flush=True,
                )


def many_sites(subjects: list[list[str]], count: int = 200, size: int = 20) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        urls = [stack.enter_context(serving(generated_site(size, subjects, seed))) for seed in range(count)]
        (folder / "sites.txt").write_text("\n".join(urls))
        cost = measure([*COMMAND, "batch", str(folder / "sites.txt"), "-o", str(folder)])
        rate = count / cost.seconds * 3600 / (os.cpu_count() or 1)
        print(f"{count} sites of {size} pages: {cost.seconds:.0f} s, {rate:.0f} sites an hour a core", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    runs = {"big": big_sites, "menu": long_menu, "many": many_sites}
    parser.add_argument("which", choices=runs)
    runs[parser.parse_args().which](sentences_by_subject())


if __name__ == "__main__":
    main()
