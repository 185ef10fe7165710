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
SOURCE_FOLDERS = ("sitesummarizer", "models", "pipelines")
# The options whose value may be left out, and the values that they take.
SWITCHES = ("--render", "--sitemap", "--keep-query", "--keep_query")
SWITCH_VALUES = ("true", "yes", "on", "1", "false", "no", "off", "0", "auto")


def install(extras: str) -> None:
    """Again only when the dependencies have changed."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in BUILD_FILES))
    stamp = HOME / f"installed{extras}-{wanted.hexdigest()[:12]}"
    if not stamp.exists():
        print("Setting up .venv, once. This takes about a minute.", file=sys.stderr)
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
            sys.exit("The dependencies could not be installed; pip says why above.")
        # pip compiles what it copies, but not an editable install, and Python may have been told not to.
        subprocess.call([PYTHON, "-m", "compileall", "-qq", *SOURCE_FOLDERS], cwd=ROOT)
        stamp.touch()


def wants_sample(arguments: list[str]) -> bool:
    """True when the arguments are only options and their values, with no address or subcommand."""
    if {"-h", "--help", "--version"} & set(arguments):
        return False
    for previous, word in zip(["", *arguments], arguments, strict=False):
        if previous in SWITCHES:
            is_value = word.lower() in SWITCH_VALUES
        else:
            is_value = previous.startswith("-") and "=" not in previous and not previous.startswith("-:")
        is_option = word.startswith("-") and word != "-"
        if not is_value and not is_option:
            return False
    return True


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Site Summarizer needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        os.chdir(ROOT)
        command = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    else:
        install("")
        command = ["-P", "-m", "sitesummarizer", *(["sample"] if wants_sample(arguments) else []), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *command]))
    os.execv(PYTHON, [str(PYTHON), *command])


if __name__ == "__main__":
    main(sys.argv[1:])
