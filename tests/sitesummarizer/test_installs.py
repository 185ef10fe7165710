"""Each way to install, in an environment that has the dependencies but not this checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support.runs import plain_environment, python_without_project, run
from tests.support.sites import flat_site

USERS_SCRIPT = """
import models, sys
from sitesummarizer import InputError, Summary, summarize

summary: Summary = summarize(sys.argv[1], max_pages=3)
print(models.NAME, summary.crawl.pages, issubclass(InputError, Exception))
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps"], check=True)


def wheel(checkout):
    pip("wheel", "--wheel-dir", checkout / "dist", checkout)
    return list(checkout.glob("dist/*.whl"))


def git_url(checkout):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-verify", "--no-gpg-sign", "-m", "All"]):
        subprocess.run(["git", *arguments], cwd=checkout, check=True, capture_output=True)
    return [f"git+{checkout.as_uri()}"]


def editable(checkout):
    return ["--editable", checkout]


@pytest.mark.parametrize("source", [wheel, git_url, editable])
def test_an_install_adds_one_package_that_lives_beside_a_users_modules(serve, tmp_path, checkout, source):
    python, folder, plain = python_without_project(tmp_path / "env"), tmp_path / "work", plain_environment()
    pip("--python", python, "install", *source(checkout))
    if source is not editable:
        shutil.rmtree(checkout)
        added = {path.name.partition("-")[0] for path in tmp_path.glob("env/lib/*/site-packages/*")}
        assert added == {"sitesummarizer", "dependencies.pth"}
    folder.mkdir()
    for name in ("models", "pipelines", "tests", "benchmarks"):
        assert "No module named" in run([python, "-c", f"import {name}.__init__"], folder, plain).stderr

    (folder / "models.py").write_text("NAME = 'mine'")
    for name in ("pipelines.py", "theirs.py"):
        (folder / name).write_text("raise SystemExit('the wrong module')")
    (folder / "scrapy.cfg").write_text("[settings]\ndefault = theirs")
    (folder / "script.py").write_text(USERS_SCRIPT)
    (folder / "sites.txt").write_text(url := serve(flat_site(3)).url)
    done = run([python, "script.py", url], folder, plain)
    assert done.stdout == "mine 3 True\n", done.stderr
    commands = [[url, "-o", "s.html"]]
    if source is wheel:
        commands += [["batch", "sites.txt", "-o", "out"], ["sample", "-o", "sample.md"]]
    for arguments in commands:
        done = run([python.with_name("sitesummarizer"), *arguments], folder, plain)
        assert done.returncode == 0, done.stderr
    assert "<h1" in (folder / "s.html").read_text()

    if source is wheel:
        (folder / "typed.py").write_text(USERS_SCRIPT + "reveal_type(summary.topics[0].key_phrases[0].score)")
        checked = run([sys.executable, "-m", "mypy", "--python-executable", python, "typed.py"], folder, plain)
        assert checked.returncode == 0, checked.stdout
        assert 'float"' in checked.stdout


def test_scrapy_crawls_in_a_checkout_that_is_not_installed(serve, tmp_path, checkout):
    python = python_without_project(tmp_path / "env")
    # As the `scrapy` command is, this is started without the current folder on its path.
    command = [python, "-P", "-m", "scrapy", "crawl", "site", "-a", f"url={serve(flat_site(3)).url}", "-O", "s.html"]
    done = run(command, checkout, plain_environment())
    assert done.returncode == 0, done.stderr
    assert "<h1" in (checkout / "s.html").read_text()
