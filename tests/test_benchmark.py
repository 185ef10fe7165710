"""The quality benchmark, from a git repository of a made-up site to the tally of marks."""

import json
import random
import subprocess
from dataclasses import replace
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from scipy.stats import ttest_rel

from benchmarks.ordinary.__main__ import main
from benchmarks.ordinary.scores import Summarizer, save, saved_scores, saved_summary, thinned
from benchmarks.ordinary.sites import LISTS, Site, load
from benchmarks.ordinary.tables import margin
from benchmarks.ordinary.text_alone import text_alone
from benchmarks.serving import serving

WORDS = {
    "Baking": "flour yeast dough oven crust loaf butter sugar pastry rye".split(),
    "Sailing": "mast keel rudder harbour anchor tide jib hull mooring breeze".split(),
    "Stars": "comet orbit nebula telescope galaxy eclipse planet quasar lens meteor".split(),
}
SITE = Site("hobbies", "a blog", "someone/hobbies", "0" * 40, "magazine")


def made_up_pages():
    chance, pages = random.Random(0), {}
    for number in range(36):
        category = list(WORDS)[number % 3]
        sentence = "The {} and the {} are better with a {} than with any {} that we have.".format
        text = "".join(f"<p>{sentence(*chance.sample(WORDS[category], 4))}</p>" for _ in range(8))
        filing = f'<p>This was filed on day {number} under <a rel="category" href="/">{category}</a></p>'
        title = " and ".join(chance.sample(WORDS[category], 3))
        pages[f"p{number}/index.html"] = f"<title>{title}</title>{text}{filing}<p>Thanks for reading.</p>"
    links = "".join(f'<li><a href="https://www.hobbies.test/p{number}">Post {number}</a>' for number in range(36))
    about = "Hobbies is a magazine about baking, sailing and astronomy for curious beginners."
    pages["index.html"] = f'<title>Hobbies</title><meta name="description" content="{about}"><p>{about}</p>{links}'
    return {name: f'<!doctype html><html lang="en">{html}'.encode() for name, html in pages.items()}


@pytest.fixture
def listed(tmp_path, monkeypatch):
    """A list of one site, pinned to a commit that is no longer the newest. Git takes a folder for GitHub."""
    repository = tmp_path / "github/someone/hobbies.git"
    for name, html in made_up_pages().items():
        (repository / "public" / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / "public" / name).write_bytes(html)
    (repository / "public/app.js").write_text("alert(1)")
    (repository / "public/link.html").symlink_to(tmp_path / "list.toml")
    settings = {
        f"url.{tmp_path.as_uri()}/github/.insteadOf": "https://github.com/",
        "user.name": "A",
        "user.email": "a",
    }
    environment = {"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_COUNT": "3"}
    for number, (key, value) in enumerate(settings.items()):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    for step in ("init -q", "add .", "commit -qm pinned", "rm -qr public", "commit -qm emptied", "rev-parse HEAD~"):
        commit = subprocess.check_output(["git", *step.split()], cwd=repository, text=True).strip()
    (tmp_path / "list.toml").write_text(f"""[sites.hobbies]
        kind = "a blog"
        repository = "someone/hobbies"
        commit = "{commit}"
        lead = "magazine"
        folder = "public"
        address = "hobbies.test"
        category = '//a[@rel="category"]/text()'
        """)
    return [str(tmp_path / "list.toml"), "--copies", str(tmp_path / "copies")]


def test_a_site_is_fetched_at_its_commit_and_scored(listed, tmp_path):
    main(["fetch", *listed])
    assert load(listed[0])["hobbies"].read(tmp_path / "copies") == made_up_pages()
    assert not list(tmp_path.glob("copies/**/*.js"))

    main(["score", *listed, "--save", str(tmp_path / "run")])
    scores = saved_scores(tmp_path / "run", "hobbies")
    assert {name: scores[name] for name in ("pages", "read", "lead", "topics")} == {
        "pages": 37,
        "read": 1,
        "lead": 1,
        "topics": 3,
    }
    assert min(scores[name] for name in ("ami", "text_ami", "steady", "placed")) > 0.9
    assert "magazine" in saved_summary(tmp_path / "run", "hobbies")["lead"]["text"]


def test_another_checkout_is_scored_and_a_poor_one_scores_poorly(listed, tmp_path):
    package = tmp_path / "poor/sitesummarizer"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text(
        "import json, sys\n"
        "_, url, _, out = sys.argv\n"
        "pages = [{'url': f'{url}p{number}/'} for number in range(18)]\n"
        "summary = {'lead': {'text': 'Welcome'}, 'topics': [{'pages': pages[:9]}], 'other_pages': pages[9:]}\n"
        "with open(out, 'w') as file: json.dump([summary], file)"
    )
    main(["fetch", *listed])
    main(["score", *listed, "--checkout", str(package.parent), "--save", str(tmp_path / "run")])
    scores = saved_scores(tmp_path / "run", "hobbies")
    assert (scores["lead"], scores["placed"], scores["read"]) == (0, 0.5, 0.5)
    assert max(scores["ami"], scores["text_ami"]) < 0.01

    (package / "__main__.py").write_text((package / "__main__.py").read_text().replace("range(18)", "range(1)"))
    main(["score", *listed, "--checkout", str(package.parent), "--save", str(tmp_path / "run")])
    assert saved_scores(tmp_path / "run", "hobbies")["ami"] == 0

    (package / "__main__.py").write_text("raise SystemExit(1)")
    with pytest.raises(SystemExit, match="could not summarize hobbies"):
        main(["score", *listed, "--checkout", str(package.parent)])


def test_mistakes_are_named(listed, tmp_path):
    for arguments, message in (
        (["score", *listed], "Run `fetch` first"),
        (["score", *listed, "--checkout", str(tmp_path)], "not a checkout"),
        (["fetch", listed[0], "other"], "no site named other"),
        (["compare", str(tmp_path), str(tmp_path)], "no site has a summary"),
    ):
        with pytest.raises(SystemExit, match=message):
            main(arguments)
    (tmp_path / "github").rename(tmp_path / "gone")
    with pytest.raises(SystemExit, match="could not fetch hobbies"):
        main(["fetch", *listed])
    assert not (tmp_path / "copies/hobbies").exists()


def test_a_crawl_reaches_no_other_host(serve):
    asked = []
    other = serve(asked.append).url.replace("127.0.0.1", "localhost")
    with pytest.raises(subprocess.SubprocessError, match="403"):
        Summarizer()(SITE, {"index.html": f'<meta http-equiv="refresh" content="0; url={other}">'.encode()})
    assert asked == []


def test_pages_are_served_as_by_a_static_host():
    with serving({"a.html": b"a", "b/index.html": b"b", "c?p=1.html": b"c"}) as url:
        for path, landing, body in (("a?x", "a?x", b"a"), ("b", "b/", b"b"), ("c%3Fp=1.html", "c%3Fp=1.html", b"c")):
            with urlopen(url + path) as response:
                assert (response.url, response.read()) == (url + landing, body)
        with pytest.raises(HTTPError, match="404"):
            urlopen(url + "d")


@pytest.mark.parametrize(
    ("address", "link", "moved"),
    [
        ("a.test", "https://www.a.test/x", "HERE/x"),
        ("a.test", r"https:\/\/a.test\/x", "HERE/x"),
        ("a.test", "//a.test", "HERE/"),
        ("a.test", "https://a.test.example/x", "https://a.test.example/x"),
        ("a.test/blog", "http://a.test/blog/x", "HERE/x"),
        ("/blog", "/blog/x", "HERE/x"),
        ("/blog", "/blogs/blog/x", "/blogs/blog/x"),
    ],
)
def test_only_the_sites_own_links_move_to_the_copy(address, link, moved):
    assert replace(SITE, address=address).moved({"": f'"{link}"'.encode()}, "HERE/") == {"": f'"{moved}"'.encode()}


@pytest.mark.parametrize(("start", "kept"), [("", True), ('<meta name="robots" content="noindex">', False)])
def test_noindex_is_removed_only_where_it_covers_the_whole_copy(tmp_path, start, kept):
    (tmp_path / SITE.name).mkdir()
    (tmp_path / SITE.name / "index.html").write_text(start)
    (tmp_path / SITE.name / "tag.html").write_text('<meta name="robots" content="noindex">')
    assert (b"noindex" in SITE.read(tmp_path)["tag.html"]) == kept


def test_categories_come_from_addresses_or_from_lists():
    pages = {f"{folder}/{number}.html": b"" for folder in "ab" for number in range(3)} | {"c/0.html": b""}
    wanted = {name: name[0] for name in pages if name[0] != "c"}
    assert replace(SITE, pages=r"(\w)/").categories(pages) == wanted

    filings = [("all", name) for name in pages] + [(name[0], name) for name in pages] + [("b", "a/0.html")]
    listing = "".join(f'<h2>{heading}</h2><a href="../{name[:-5]}">x</a>' for heading, name in filings)
    site = replace(SITE, pages="lists/", links="//a", category="preceding::h2[1]/text()", ignore=["all"])
    assert site.categories(pages | {"lists/all.html": listing.encode()}) == wanted


def test_text_alone_keeps_the_prose_and_no_sign_of_the_category():
    pages = made_up_pages()
    categories = replace(SITE, category='//a[@rel="category"]/text()').categories(pages)
    cut, renamed = text_alone(pages, categories)
    assert sorted(renamed.values()) == sorted(categories.values())
    assert list(renamed.values()) != [categories[name] for name in sorted(categories)]
    for name, category in renamed.items():
        html = cut[name].decode()
        assert html.count("are better with") == 8
        assert any(word in html for word in WORDS[category])
        assert not any(sign in html for sign in (category, "href", "Thanks"))


def test_two_pages_in_a_hundred_are_deleted_but_never_the_start_page():
    assert len(thinned(dict.fromkeys(map(str, range(200)), b""), "0")) == 196
    assert list(thinned({"index.html": b"", "a.html": b""}, "")) == ["index.html"]


def test_the_interval_is_that_of_a_paired_test():
    chance = random.Random(0)
    for size in range(2, 30):
        old, new = ([chance.random() for _ in range(size)] for _ in range(2))
        low, high = ttest_rel(new, old).confidence_interval()
        assert margin([b - a for a, b in zip(old, new, strict=True)]) == pytest.approx((high - low) / 2)


@pytest.fixture
def runs(tmp_path):
    for run, ami in (("old", 0.4), ("new", 0.5)):
        for site in range(4):
            topic = {
                "title": "Bread",
                "pages": [{"url": "http://127.0.0.1/rye", "title": "Rye"}],
                "key_phrases": [{"text": "dough"}, {"text": "oven" if run == "old" else "crust"}],
                "key_sentences": [{"text": f"Loaf {site} is {'stale' if run == 'old' else 'fresh'}."}],
            }
            save(tmp_path / run, f"site{site}", {"lead": None, "topics": [topic]}, {"ami": ami + site / 10})
    return [str(tmp_path / "old"), str(tmp_path / "new")]


def rows(output, name):
    return [line.split()[1:] for line in output.splitlines() if line.startswith(name)]


def test_two_runs_are_compared_site_by_site(runs, capsys):
    main(["compare", *runs])
    output = capsys.readouterr().out
    assert rows(output, "mean") == [["+0.100"], ["1.000", "1.000", "0.500", "0.000"]]
    assert rows(output, "±")[0] == ["(95%)", "0.000"]


def test_blind_marks_go_to_the_run_that_earned_them(runs, tmp_path, capsys):
    out = tmp_path / "rating"
    main(["sheets", str(out), *runs])
    with pytest.raises(SystemExit, match="site 1 needs five marks"):
        main(["tally", str(out)])
    with pytest.raises(SystemExit, match="exists"):
        main(["sheets", str(out), *runs])
    for harshness, folder in enumerate(sorted(out.glob("sheet-*"))):
        sheet = (folder / "sheet.txt").read_text()
        assert not any(word in sheet for word in ("old", "new", "site0"))
        assert [sheet.count(word) for word in ("stale", "fresh", "Loaf 0", "Evidence: Rye")] == [2, 2, 1, 4]
        marks = [(4 if "fresh" in entry else 2) - harshness for entry in sheet.split("## Site")[1:]]
        lines = [f"{number},3,3,3,3,{mark}" for number, mark in enumerate(marks, 1)]
        (folder / "marks.csv").write_text("\n".join(["site,lead,topics,titles,phrases,sentences", *lines]))
    main(["tally", str(out)])
    assert [row[4] for row in rows(capsys.readouterr().out, "mean")] == ["1.50", "3.50", "+2.00"]
    assert json.loads((out / "key.json").read_text())["versions"] == runs


def test_no_untuned_site_is_among_those_tuned_on():
    seen = LISTS["tuned"].read_text("utf-8")
    assert [site.name for site in load("untuned").values() if site.repository in seen] == []
    assert {len(site.commit) for name in LISTS for site in load(name).values()} == {40}
