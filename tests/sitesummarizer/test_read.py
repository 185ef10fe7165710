"""`read`, and the site that stays open."""

import gc
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from sitesummarizer import CancelledError, InputError, read, summarize
from tests.support.runs import comparable, have_ended, python
from tests.support.sites import shop
from tests.support.stored import write_folder
from tests.support.web import Server, redirect, wait_until

HOURS = "Our opening hours are nine to five on every weekday."


def routes():
    pages = shop(4)[0]
    pages["/item/00"] += f'<h2>Visit us</h2><p>{HOURS} Bring <b>cash</b>.</p><p><a href="/old">Before</a></p>'
    return pages | {"/old": redirect("/item/01", 301)}


def children():
    return set(psutil.Process().children(recursive=True))


@pytest.fixture(scope="module")
def opened():
    server = Server(routes())
    with read(server.url) as site:
        yield site, server
    server.close()


def test_it_answers_again_and_again_from_one_crawl(opened):
    site, server = opened
    visits = len(server.visits)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(site.ask, ["opening hours", "espresso machine", "zebra"] * 3))
    assert HOURS in answers[0].passages[0].text
    assert ("espresso" in answers[1].passages[0].text.lower(), answers[2].passages) == (True, [])
    assert answers == answers[:3] * 3
    assert len(server.visits) == visits


def test_it_gives_what_the_other_ways_in_give(opened, command, crawl, tmp_path):
    site, server = opened
    site.summary().save(tmp_path / "read.jsonl")
    site.summary().save(tmp_path / "read-llms-full.txt")
    done = command(server.url, "-o", "-:jsonl", "-o", "llms-full.txt")
    summaries = json.loads((tmp_path / "read.jsonl").read_bytes()), json.loads(done.stdout), crawl(server.url).summary
    assert comparable(summaries[0]) == comparable(summaries[1]) == comparable(summaries[2])
    assert (tmp_path / "read-llms-full.txt").read_bytes() == (tmp_path / "llms-full.txt").read_bytes()
    assert site.ask("opening hours") == summarize(server.url, query="opening hours").answer


def test_a_page_is_found_by_any_of_its_addresses(opened):
    site, server = opened
    text = site.page(server.url + "item/00")
    assert text.startswith(f"# Tent Pole 0\nSource: {server.url}item/00\n")
    assert (f"## Visit us\n\n{HOURS} Bring **cash**." in text, "Free delivery" in text) == (True, False)
    assert site.page("/item/00/") == site.page("item/00#top") == text
    assert site.page("/old") == site.page("/item/01")


def test_a_mistake_leaves_it_open(opened):
    site, _ = opened
    with pytest.raises(InputError, match="holds no word"):
        site.ask("?")
    with pytest.raises(InputError, match="/nowhere is not among the 23 pages read"):
        site.page("/nowhere")
    assert site.ask("opening hours").passages


@pytest.mark.parametrize("way", ["closed", "forgotten"])
def test_it_reports_progress_and_leaves_no_process(tmp_path, way):
    others, reports = children(), []
    site = read(write_folder(tmp_path, shop(4)[0]), url="https://site.test/", progress=reports.append)
    started = children() - others
    assert [each.stage for each in (reports[0], *reports[-2:])] == ["Reading", "Summarizing", "Writing"]
    assert (reports[-1].pages, len(started)) == (23, 2)
    if way == "closed":
        site.close()
        assert site.page("/c1").startswith("# Bicycles")
        with pytest.raises(InputError, match="closed"):
            site.ask("tents")
    else:
        del site
        gc.collect()
    assert have_ended(started)


def test_it_is_cancelled_from_another_thread(stalled_site):
    others, cancel = children(), threading.Event()
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(read, stalled_site.url, cancel=cancel, settings={"DOWNLOAD_TIMEOUT": 600})
        wait_until(lambda: stalled_site.visits)
        started = children() - others
        cancel.set()
        assert isinstance(reading.exception(timeout=60), CancelledError)
    wait_until(lambda: have_ended(started))


def test_a_question_after_its_worker_was_killed_gets_the_cause(tmp_path):
    others = children()
    with read(write_folder(tmp_path, shop(1)[0])) as site:
        (worker,) = [process for process in children() - others if not process.children()]
        worker.kill()
        with pytest.raises(InputError, match="was killed"):
            site.ask("tents")


def test_a_pipelines_exit_handler_runs(serve, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import atexit\nlog = open('seen.txt', 'a')\natexit.register(log.close)\n"
        "class Mine:\n def process_item(self, page):\n  log.write('x')\n  return page"
    )
    settings = {"ITEM_PIPELINES": {"mine.Mine": 400}}
    python(f"import sitesummarizer; sitesummarizer.summarize({serve(shop(1)[0]).url!r}, settings={settings})", tmp_path)
    assert (tmp_path / "seen.txt").read_text() == "x" * 11
