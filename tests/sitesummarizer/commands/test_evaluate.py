import csv

from tests.support.sites import shop


def test_one_crawl_scores_every_configuration(serve, command, tmp_path):
    routes, labels = shop(8)
    server = serve(routes)
    rows = [f"{server.origin}{path};{label}" for path, label in (labels | {"/never": "Tents"}).items()]
    (tmp_path / "labels.csv").write_text("\r\n".join(["My labels;", ";", "Address;Label", *rows]), "utf-8-sig")
    names = ["km-tfidf-chi-{10,30}", "xm-in-all", "xm-cnc-tv-20+out-30@{0,0.5}"]
    done = command("evaluate", server.url, "--labels", "labels.csv", "--seeds", "3", "-c", *names)
    assert done.returncode == 0, done.stderr
    assert len(server.paths) == len(routes)
    assert "1 of 37 labelled addresses match no page" in done.stderr
    assert "/never" in done.stderr
    results = {
        row["configuration"]: row
        for row in csv.DictReader((tmp_path / "evaluation.csv").read_text("utf-8-sig").splitlines())
    }
    assert len(results) == 6
    assert all(name in done.stdout for name in results)
    assert [float(results["default"][column]) for column in ("clusters", "entropy", "accuracy", "ami", "ami_p")] == [
        4,
        0,
        1,
        1,
        1,
    ]
    assert float(results["km-tfidf-chi-30"]["clusters"]) <= 4
    assert all(word in (tmp_path / "evaluation.svg").read_text() for word in ("dimension", "lambda", "km-tfidf-chi"))
    assert {file.name for file in tmp_path.iterdir()} == {"labels.csv", "evaluation.csv", "evaluation.svg"}


def test_labels_of_another_site_are_refused(serve, command, tmp_path):
    (tmp_path / "labels.csv").write_text("url,label\nhttps://example.test/a,x\nhttps://example.test/b,y")
    done = command("evaluate", serve(shop(2)[0]).url, "--labels", "labels.csv")
    assert done.returncode == 2
    assert "fewer than two labels match" in done.stderr
