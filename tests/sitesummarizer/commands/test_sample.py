"""The first run."""

from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from parsel import Selector

from sitesummarizer import Summary


def linked_files(file):
    links = {urljoin(file.as_uri(), link) for link in Selector(file.read_text()).css("a::attr(href)").getall()}
    assert {urlsplit(link).scheme for link in links} == {"file"}
    return {Path(url2pathname(urlsplit(link).path)) for link in links}


def test_every_link_of_the_samples_report_opens_a_page_after_the_run(command, tmp_path):
    assert command("sample", "-o", "my reports/s.html", "-o", "s.json").returncode == 0
    report, pages = tmp_path / "my reports/s.html", set((tmp_path / "sample-site").rglob("*.html"))
    assert linked_files(report) == {report, *pages}
    assert all(linked_files(page) <= pages for page in pages)
    summary = Summary.load(tmp_path / "s.json")
    assert summary.lead.text.startswith("Alder Valley Centre is a charity")
    assert (summary.crawl.pages, summary.crawl.broken_links) == (len(pages), [])


def test_a_folder_of_the_users_is_left_alone_and_the_samples_own_is_used_again(command, tmp_path):
    (tmp_path / "sample-site").mkdir()
    (tmp_path / "sample-site/index.html").write_text("mine")
    assert command("sample", "--max-pages", "none").returncode == 2
    assert len(list(tmp_path.iterdir())) == 1
    for _ in range(2):
        assert command("sample", "-o", "-:md", "--max-pages", "3").returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {"sample-site", "sample-site-2"}
    assert (tmp_path / "sample-site/index.html").read_text() == "mine"
