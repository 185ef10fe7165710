#!/usr/bin/env python3
"""Run from a fresh clone: makes .venv on first use, then summarizes a site or runs the tests.

python3 run.py [URL] [OPTION]...    with no URL, the sample site
python3 run.py test [PYTEST OPTION]...
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILD_FILES = ("pyproject.toml", "requirements.txt", "setup.py")


def install(extras: str) -> None:
    """Again only when the dependencies have changed."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in BUILD_FILES))
    stamp = HOME / f"installed{extras}-{wanted.hexdigest()[:12]}"
    if not stamp.exists():
        print("Setting up .venv, once. This takes about a minute.", file=sys.stderr)
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
            sys.exit("The dependencies could not be installed; pip says why above.")
        stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Site Summarizer needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        os.chdir(ROOT)
        command = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    else:
        install("")
        # Every option takes a value, so an argument that follows none is the URL or a subcommand.
        previous = ["", *arguments]
        names_site = any(
            not word.startswith("-") and ("=" in last or not last.startswith("-"))
            for last, word in zip(previous, arguments, strict=False)
        )
        asks_for_help = {"-h", "--help", "--version"} & set(arguments)
        command = ["-P", "-m", "sitesummarizer", *([] if names_site or asks_for_help else ["sample"]), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *command]))
    os.execv(PYTHON, [str(PYTHON), *command])


if __name__ == "__main__":
    main(sys.argv[1:])
