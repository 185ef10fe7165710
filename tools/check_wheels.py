"""Check that an install needs no compiler: the requirements resolve to wheels on each platform and Python.

    python tools/check_wheels.py [REQUIREMENTS]

It asks the package index through uv, which unlike pip reads environment markers as the other platform would.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
_OLDEST_MACOS = "13.0"
_NEEDS_NO_COMPILER = "pyclustering"  # its source archive holds its core already compiled


def resolved(requirements: str, platform: str, python: str, *options: str) -> str:
    """With each package pinned."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", *options]
    command += ["--python-platform", platform, "--python-version", python]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": _OLDEST_MACOS}
    done = subprocess.run(command, input=requirements, env=environment, capture_output=True, text=True, check=True)
    return done.stdout


def obstacle(requirements: str, platform: str, python: str) -> str:
    """Why a compiler is needed, or "". pip takes the newest release even if only an older one has a wheel."""
    try:
        newest = resolved(requirements, platform, python)
        resolved(newest, platform, python, "--no-deps", "--only-binary=:all:", f"--no-binary={_NEEDS_NO_COMPILER}")
    except subprocess.CalledProcessError as error:
        return error.stderr or str(error)
    return ""


def main(file: Path) -> None:
    requirements, failures = file.read_text(encoding="utf-8"), 0
    with ThreadPoolExecutor() as pool:
        reasons = {target: pool.submit(obstacle, requirements, *target) for target in product(PLATFORMS, PYTHONS)}
        for (platform, python), reason in reasons.items():
            print(f"{platform}, Python {python}: {reason.result() or 'ok'}", flush=True)
            failures += bool(reason.result())
    if failures:
        sys.exit(f"{failures} of {len(reasons)} do not resolve to wheels")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "requirements.txt")
