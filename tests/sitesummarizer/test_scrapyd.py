"""A real Scrapyd, running the code from the egg."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import jsonschema
from w3lib.http import basic_auth_header

from sitesummarizer import summarize
from tests.support.runs import ROOT, comparable, plain_environment, python_without_project, run
from tests.support.sites import flat_site, page, shop
from tests.support.stored import write_folder
from tests.support.web import Reply, free_port, is_listening, wait_until


def members_only(visit):
    if visit.headers.get("Authorization") == basic_auth_header("ann", "open-sesame").decode():
        return page("Members")
    return Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="members"'})


def test_deploy_schedule_cancel_and_fail(serve, refusing_site, command, tmp_path, checkout):
    port, home = free_port(), tmp_path / "daemon"
    home.mkdir()
    configuration = (ROOT / "scrapyd.conf").read_text().replace("6800", str(port))
    (home / "scrapyd.conf").write_text(configuration.replace("max_proc_per_cpu = 1", "max_proc = 3"))
    (checkout / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text().replace("6800", str(port)))
    # An interpreter that has the dependencies, but cannot import the checkout.
    python, plain = python_without_project(home / "env"), plain_environment()
    assert run([python, "-c", "import sitesummarizer"], home, plain).returncode
    (home / "logins").write_text("machine 127.0.0.1 login ann password open-sesame")
    plain["NETRC"] = str(home / "logins")
    daemon = subprocess.Popen([python, "-m", "scrapyd", "--pidfile="], cwd=home, env=plain, stdout=subprocess.DEVNULL)

    def get(path, /, **form):
        body = urlencode({"project": "sitesummarizer", **form}).encode() if form else None
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}", body) as response:
            return response.read().decode()

    def schedule(**arguments):
        return json.loads(get("schedule.json", spider="site", **arguments))["jobid"]

    def result(job):
        wait_until(lambda: json.loads(get(f"status.json?job={job}"))["currstate"] == "finished")
        return json.loads(get(f"items/sitesummarizer/site/{job}.jl")), get(f"items/sitesummarizer/site/{job}.html")

    try:
        wait_until(lambda: is_listening(port))
        deployed = run([Path(sys.executable).with_name("scrapyd-deploy")], checkout, plain)
        assert '"spiders": 1' in deployed.stdout, deployed.stdout + deployed.stderr
        routes = flat_site(500)
        slow = serve(lambda path: Reply(routes.get(path, ""), delay=0.5))
        cancelled = schedule(url=slow.url)
        shop_url = serve(shop()[0]).url
        town = flat_site(3) | {"/p0": page("Tax", text="The hotel tax is 8.5% of the price.")}
        town_url = serve(town).url
        schedule(url=town_url, jobid="week-1", setting="SUMMARY_JOB_FEEDS=warc.gz")
        whole = schedule(url=shop_url, topics=2, exclude="/login")
        partial = schedule(url=refusing_site.url)
        private = schedule(url=serve({"/": members_only}).url)
        failed = {
            "max_pages": schedule(url=slow.url, max_pages="lots"),
            "private address": schedule(url=slow.url, setting="SITE_FORBID_PRIVATE=1"),
        }
        wait_until(lambda: len(slow.paths) > 20)
        get("cancel.json", job=cancelled)

        summary, report = result(whole)
        assert (len(summary["topics"]), summary["crawl"]["skipped"]) == (2, {"excluded": 1})
        assert "Fernhill Supplies is a family shop" in report
        printed = command(shop_url, "--topics", "2", "--exclude", "/login", "-o", "-:jsonl").stdout
        summarize(shop_url, topics=2, exclude=["/login"]).save(tmp_path / "returned.jsonl")
        assert comparable(json.loads(printed)) == comparable(summary)
        assert comparable(json.loads((tmp_path / "returned.jsonl").read_bytes())) == comparable(summary)

        result("week-1")
        town["/p0"] = town["/p0"].replace("8.5%", "12.5%")
        saved = home / "var/items/sitesummarizer/site/week-1.warc.gz"
        weekly = schedule(url=town_url, since=saved, query="hotel taxes", setting="SUMMARY_JOB_FEEDS=warc.gz,md")
        summary, report = result(weekly)
        assert summary["answer"]["passages"][0]["text"] == "The hotel tax is 12.5% of the price."
        assert "Was: The hotel tax is 8.5%" in get(f"items/sitesummarizer/site/{weekly}.md")

        summary, report = result(partial)
        assert (summary["crawl"]["failed"], summary["crawl"]["pages"]) == (True, 4)
        assert "Incomplete" in report
        assert result(private)[0]["title"] == "Members"
        summary, report = result(cancelled)
        assert 5 < summary["crawl"]["pages"] < 500
        assert "Incomplete" in report
        for cause, job in failed.items():
            summary, report = result(job)
            assert cause in summary["error"]
            assert cause in report
            jsonschema.validate([summary], json.loads((ROOT / "docs/summary.schema.json").read_bytes()))
        assert len(list(home.glob("var/items/*/*/*"))) == 19

        folder = write_folder(tmp_path / "public", {"/": page("Start"), "/lone/": page("Lone")})
        built = schedule(path=folder, url="nowhere.example", setting="SUMMARY_JOB_FEEDS=warc.gz")
        assert result(built)[0]["crawl"]["orphans"] == ["https://nowhere.example/lone/"]
        saved = next(home.glob(f"var/items/*/*/{built}.warc.gz"))
        assert result(schedule(path=saved))[0]["crawl"] == result(built)[0]["crawl"]
    finally:
        daemon.terminate()
        daemon.wait()
