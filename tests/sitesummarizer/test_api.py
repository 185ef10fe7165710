"""`summarize`, and the Summary that it returns."""

import copy
import json
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import psutil
import pytest
from jupyter_client.manager import start_new_kernel
from playwright.sync_api import sync_playwright

from sitesummarizer import InputError, PartialSummaryError, Summary, summarize
from tests.support.runs import environment, have_ended, python
from tests.support.sites import flat_site, page, shop
from tests.support.web import Server, free_port, wait_until

FIRST_RELEASE = Path(__file__).with_name("data") / "summary-0.1.0.json"
SUFFIXES = ("html", "json", "jsonl", "md", "txt", "csv")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("api")


@pytest.fixture(scope="module")
def summary(folder):
    """Its run has also written every feed into the folder."""
    (folder / "mine.md").write_text("# {{ summary.title }}")
    feeds = {folder / f"feed.{suffix}": {} for suffix in SUFFIXES}
    feeds |= {folder / f"feed.{name}": {"format": name} for name in ("pages", "template")}
    server = Server(shop(4)[0])
    settings = {"FEEDS": feeds, "SUMMARY_TEMPLATE": folder / "mine.md"}
    yield summarize(server.url, exclude=["/login"], keep_text=True, settings=settings)
    server.close()


def test_options_are_python_values(serve, tmp_path):
    server = serve(flat_site(6, "/a,b") | {"/a,b": page("Comma")})
    (tmp_path / "labels.csv").write_text("/p0,a\n/p1,b")
    options = {"max_pages": 5, "sitemap": False, "exclude": ("/p0", "p1", "/a,b"), "labels": tmp_path / "labels.csv"}
    summary = summarize(server.url, **options, topics=None, settings={"USER_AGENT": "mine"})
    assert sorted(server.paths) == ["/", "/p2", "/p3", "/p4", "/p5"]
    assert server.visits[0].headers["User-Agent"] == "mine"
    assert (summary.options["sitemap"], summary.options["exclude"]) == (False, ("/p0", "/p1", "/a,b"))
    with pytest.raises(InputError, match="keep_text=True"):
        summary.save(tmp_path / "pages.jsonl", "pages")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"url": None}, "url is missing"),
        ({"max_page": 5}, "did you mean max_pages"),
        ({"max_pages": True}, "max_pages"),
        ({"scope": ["host"]}, "one value"),
        ({}, "connection refused"),
        ({"labels": Path("missing.csv")}, "cannot read missing.csv"),
        ({"settings": {"ITEM_PIPELINES": {lambda: None: 400}}}, "a module of their own"),
        ({"settings": {"CONCURRENT_REQUESTS": "many"}}, "CONCURRENT_REQUESTS must be a number"),
        ({"settings": {"LOG_FORMATTER": "nowhere.Formatter"}}, "No module named 'nowhere'"),
    ],
)
def test_bad_input_raises_one_exception(options, cause):
    with pytest.raises(InputError, match=cause):
        summarize(**{"url": f"http://127.0.0.1:{free_port()}/"} | options)


def test_a_failed_crawl_raises_and_hands_over_what_it_read(refusing_site):
    with pytest.raises(PartialSummaryError, match="4 pages is partial") as failure:
        summarize(refusing_site.url)
    assert isinstance(failure.value, InputError)
    assert failure.value.partial.caveats[0].startswith("Incomplete")
    assert pickle.loads(pickle.dumps(failure.value)).partial.crawl.pages == 4


def test_a_plain_script_is_left_as_it_was(serve, tmp_path):
    (tmp_path / "mine.py").write_text("class Noisy:\n def process_item(self, page):\n  print(page)\n  return page")
    script = f"""
        import asyncio, gc, logging, os, signal, sys, threading, warnings
        import mine

        def state():
            handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGCHLD)]
            collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
            logs = list(logging.root.handlers), logging.root.level, list(warnings.filters)
            return handlers, collector, logs, dict(os.environ), sys.getswitchinterval(), threading.active_count()

        async def in_a_running_loop():
            return summarize(url, max_pages=2)

        before = state()
        from sitesummarizer import summarize
        url = {serve(flat_site(3)).url!r}
        first = summarize(url, settings={{"ITEM_PIPELINES": {{mine.Noisy: 400}}}})
        second = asyncio.run(in_a_running_loop())
        print(first.crawl.pages, second.crawl.pages, state() == before, {{"scrapy", "twisted"}} & sys.modules.keys())
    """
    done = python(script, tmp_path, PYTHONDONTWRITEBYTECODE="1")
    assert (done.stdout, done.stderr) == ("4 2 True set()\n", "")
    assert {file.name for file in tmp_path.iterdir()} == {"mine.py", "script.py"}


def test_the_package_imports_nothing_until_a_name_is_used(tmp_path):
    script = "import sys, sitesummarizer; print([name for name in sys.modules if name.startswith('sitesummarizer.')])"
    assert python(script, tmp_path).stdout == "[]\n"


def test_threads_can_summarize_at_once(serve):
    urls = [serve(flat_site(size)).url for size in (1, 2)]
    with ThreadPoolExecutor() as pool:
        assert [summary.crawl.pages for summary in pool.map(summarize, urls)] == [2, 3]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_crawl_ends_with_its_caller_and_shows_no_password(stalled_site, tmp_path, number):
    url = stalled_site.url.replace("//", "//ann:sesame@")
    (tmp_path / "script.py").write_text(
        "import sys, sitesummarizer\n"
        f"try: sitesummarizer.summarize({url!r}, settings={{'DOWNLOAD_TIMEOUT': 600}})\n"
        "except KeyboardInterrupt: sys.stdin.read()"
    )
    caller = subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, env=environment(), stdin=subprocess.PIPE)
    try:
        wait_until(lambda: stalled_site.visits)
        crawl = psutil.Process(caller.pid).children(recursive=True)
        public = [(process.cmdline(), process.environ()) for process in crawl]
        caller.send_signal(number)
        wait_until(lambda: have_ended(crawl))
    finally:
        caller.kill()
        caller.communicate()
    assert len(crawl) >= 2
    assert "sesame" not in str(public)


def test_save_writes_the_same_bytes_as_the_feeds(summary, folder):
    for suffix in SUFFIXES:
        summary.save(folder / f"saved.{suffix}")
    summary.save(f"{folder}/saved.pages:pages")
    summary.save(folder / "saved.template", template=folder / "mine.md")
    for suffix in (*SUFFIXES, "pages", "template"):
        assert (folder / f"saved.{suffix}").read_bytes() == (folder / f"feed.{suffix}").read_bytes()
    for name, cause in (("s.pdf", "format of .*s.pdf"), ("mine.md/s.html", "cannot write")):
        with pytest.raises(InputError, match=cause):
            summary.save(folder / name)


def test_load_gives_back_the_summary(summary, folder):
    assert Summary.load(folder / "feed.json") == Summary.load(folder / "feed.jsonl") == summary
    assert copy.deepcopy(summary) == pickle.loads(pickle.dumps(summary)) == summary
    line = (folder / "feed.jsonl").read_text()
    (folder / "runs.jsonl").write_text(line + json.dumps(json.loads(line) | {"title": "Renamed"}))
    assert Summary.load(folder / "runs.jsonl").title == "Renamed"


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_summary_of_the_first_release_opens_whole(tmp_path):
    summary = Summary.load(FIRST_RELEASE)
    for suffix in SUFFIXES:
        summary.save(tmp_path / f"s.{suffix}")
        assert summary.topics[0].title in (tmp_path / f"s.{suffix}").read_text()
    assert holds(json.loads((tmp_path / "s.json").read_bytes()), json.loads(FIRST_RELEASE.read_bytes()))


def test_fields_of_a_later_release_are_tolerated(tmp_path):
    later = json.loads(FIRST_RELEASE.read_bytes())
    later[0]["mood"] = later[0]["topics"][0]["pages"][0]["mood"] = {"glad": 1}
    (tmp_path / "later.json").write_text(json.dumps(later, indent=2), "utf-8-sig")
    assert Summary.load(tmp_path / "later.json") == Summary.load(FIRST_RELEASE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "<html>", "is not JSON"),
        (lambda text: text[:500], "cut short"),
        (lambda text: "", "not a summary"),
        (lambda text: '{"url": "https://a.org/", "paragraphs": []}', "not a summary"),
        (lambda text: '{"format_version": 1, "url": "a.org", "error": "no such host"}', "job failed: no such host"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), "format version 2"),
        (lambda text: text.replace('"depth": 2', '"depth": "2"'), r"topics\[0\].pages\[\d\].depth has the wrong type"),
        (lambda text: text.replace('"overview"', '"other"'), "overview is missing"),
        (lambda text: text.strip("[]\n") + "\n" + text.strip("[]\n").replace("127.0.0.1", "b.org"), "several sites"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(tmp_path, change, cause):
    (tmp_path / "s.json").write_text(change(FIRST_RELEASE.read_text()))
    with pytest.raises(InputError, match=cause):
        Summary.load(tmp_path / "s.json")


def test_pandas_takes_the_page_rows(summary):
    table = pandas.DataFrame(summary.page_rows())
    assert list(table.columns[:4]) == ["url", "title", "topic", "subtopic"]
    assert len(table) == summary.crawl.pages
    assert table[table.topic == summary.topics[0].title].url.tolist() == [page.url for page in summary.topics[0].pages]
    assert table.set_index("url").loc[f"{summary.url}item/00", "depth"] == 2


def test_a_notebook_shows_the_report_in_a_frame_that_cannot_reach_it(serve, tmp_path, chromium):
    cell = f"from sitesummarizer import summarize\nsummarize({serve(shop(4)[0]).url!r})"
    manager, client = start_new_kernel(cwd=str(tmp_path), env=environment())
    messages = []
    try:
        reply = client.execute_interactive(cell, output_hook=messages.append, timeout=120)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok", reply
    (shown,) = [message["content"]["data"] for message in messages if message["msg_type"] == "execute_result"]
    assert shown["text/plain"].startswith("<Summary of http://127.0.0.1")

    notebook = serve({"/": f"<h1>Notebook</h1>{shown['text/html']}"})
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.goto(notebook.url)
        report = tab.frames[1]
        assert report.inner_text("h1") == "Fernhill Supplies"
        assert report.evaluate("() => { try { return parent.document.title } catch { return 'refused' } }") == "refused"
        report.click("a[href='#topic-1']")
        report.wait_for_selector("#topic-1:target", state="attached")
        with tab.context.expect_page():
            report.click("a[href^='http']")
        assert report.inner_text("h1") == "Fernhill Supplies"
