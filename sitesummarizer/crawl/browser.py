"""Find a Chromium for render=true, and give Playwright its settings."""

import os
import re
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from scrapy.settings import BaseSettings

from sitesummarizer.models.errors import InputError

_ON_PATH = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "msedge",
    "microsoft-edge",
)
_MAC_APPLICATIONS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")  # environment variables
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_LINUX_PROGRAMS = ("/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
# Inside one of Playwright's downloads, such as chromium-1200/chrome-linux64/.
_PLAYWRIGHT_PROGRAMS = (
    "chrome",
    "chrome.exe",
    "*.app/Contents/MacOS/*",
    "chrome-headless-shell",
    "chrome-headless-shell.exe",
    "headless_shell",
    "headless_shell.exe",
)
# The renderer answers every request itself, so the browser may resolve and reach nothing.
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
)


def add_browser(settings: BaseSettings) -> None:
    if not find_spec("scrapy_playwright"):
        raise InputError('render=true needs the render extra: in the checkout, pip install ".[render]"')
    named = settings["SITE_BROWSER"]
    browser = shutil.which(named) if named else find_browser()
    if not browser:
        cause = f"{named} is not a program" if named else "none was found"
        raise InputError(f"render=true needs Chromium, and {cause}: install it, or name it with -s SITE_BROWSER=PATH")
    handler = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
    settings["DOWNLOAD_HANDLERS"].setdict({"http": handler, "https": handler}, "addon")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox does not start as root
    launch = {
        "executable_path": browser,
        "args": _FLAGS,
        "chromium_sandbox": not is_root,
        "handle_sigint": False,
        "handle_sigterm": False,
    }
    settings.set("PLAYWRIGHT_LAUNCH_OPTIONS", launch | settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS"), "cmdline")
    context = {"service_workers": "block", "accept_downloads": False, "user_agent": settings["USER_AGENT"]}
    settings.set("PLAYWRIGHT_CONTEXTS", {"default": context}, "addon")


def find_browser() -> str | None:
    """Every system's places are tried on every system, since those of the others simply do not exist."""
    for candidate in _candidates():
        if program := shutil.which(str(candidate)):
            return program
    return None


def _candidates() -> Iterator[str | Path]:
    yield from _ON_PATH
    for folder in (Path.home() / "Applications", Path("/Applications")):
        yield from (folder / f"{name}.app/Contents/MacOS/{name}" for name in _MAC_APPLICATIONS)
    windows_folders = [os.environ[name] for name in _WINDOWS_FOLDERS if name in os.environ]
    for program in _WINDOWS_PROGRAMS:
        yield from (Path(folder, program) for folder in windows_folders)
    for cache in _playwright_caches():
        for download in sorted(cache.glob("chromium*-*"), key=_revision, reverse=True):
            for pattern in _PLAYWRIGHT_PROGRAMS:
                yield from download.glob(f"*/{pattern}")
    yield from _LINUX_PROGRAMS


def _playwright_caches() -> Iterator[Path]:
    """Where `playwright install chromium` puts it."""
    chosen = os.environ.get("PLAYWRIGHT_BROWSERS_PATH")
    if chosen == "0" and (package := find_spec("playwright")) and package.origin:
        yield Path(package.origin).parent / "driver/package/.local-browsers"
    elif chosen:
        yield Path(chosen)
    caches = [os.environ.get("XDG_CACHE_HOME"), Path.home() / ".cache", Path.home() / "Library/Caches"]
    for cache in filter(None, [*caches, os.environ.get("LOCALAPPDATA")]):
        yield Path(cache, "ms-playwright")


def _revision(download: Path) -> int:
    digits = re.search(r"\d+$", download.name)
    return int(digits[0]) if digits else 0
