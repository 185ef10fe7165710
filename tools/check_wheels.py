"""Check that an install needs no compiler: the requirements resolve to wheels on each platform and Python.

    python tools/check_wheels.py [REQUIREMENTS]

It asks the package index through uv, which unlike pip reads environment markers as the other platform would.
"""

import os
import subprocess
import sys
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
_BUILDS_WITHOUT_COMPILER = "pyclustering"  # its source archive holds its core already compiled


def obstacle(requirements: Path, platform: str, python: str) -> str:
    """Why they do not resolve, or "" if they do."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(requirements)]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--only-binary", ":all:", "--no-binary", _BUILDS_WITHOUT_COMPILER]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": _OLDEST_MACOS}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return (done.stderr or f"uv ended with status {done.returncode}") if done.returncode else ""


def main(requirements: Path) -> None:
    failures = 0
    for platform, python in product(PLATFORMS, PYTHONS):
        reason = obstacle(requirements, platform, python)
        print(f"{platform}, Python {python}: {reason or 'ok'}", flush=True)
        failures += bool(reason)
    if failures:
        sys.exit(f"{failures} of {len(PLATFORMS) * len(PYTHONS)} do not resolve to wheels")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "requirements.txt")
