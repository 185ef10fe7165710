"""Serve pages from memory on loopback, with their own addresses or with ones that say nothing."""

import html
import random
import re
import time
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

from benchmarks.manuals import Manual, target_of


def published(manual: Manual, *, hide_addresses: bool) -> tuple[dict[str, bytes], dict[str, str]]:
    """The pages and their sections, by file name. Folder names give the sections away, so they can be hidden."""
    if not hide_addresses:
        return manual.pages, manual.sections
    numbers = random.Random(0).sample(range(len(manual.pages)), len(manual.pages))
    names = {name: f"{number}.html" for name, number in zip(manual.pages, numbers, strict=True)} | {
        "index.html": "index.html"
    }

    def renamed(page: str) -> bytes:
        def link(match: re.Match[str]) -> str:
            if re.match(r"#|\w+:|//", match[2]):
                return match[0]
            return f'href="{names.get(target_of(page, unquote(html.unescape(match[2]))), "#")}"'

        return re.sub(r"""href=(["'])(.*?)\1""", link, manual.pages[page].decode("latin-1")).encode("latin-1")

    return {names[name]: renamed(name) for name in manual.pages}, {names[n]: s for n, s in manual.sections.items()}


@contextmanager
def serving(pages: Mapping[str, bytes], latency: float = 0, failing: Container[str] = ()) -> Iterator[str]:
    """Yields the start page's address. The `failing` pages answer with status 503."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_GET(self) -> None:
            time.sleep(latency)
            if not self.path.startswith("/"):  # asked of us as a proxy
                return self.send_error(403)
            name = file_name(self.path, pages)
            if name in failing:
                return self.send_error(503)
            body = pages.get(name)
            if body is not None and name == file_name(self.path) + "/index.html":
                self.send_response(301)
                self.send_header("Location", urlsplit(self.path).path + "/")
            else:
                self.send_response(404 if body is None else 200)
            self.send_header("Content-Type", "application/rss+xml" if b"<rss" in (body or b"")[:200] else "text/html")
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_: object, **__: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 100

        def handle_error(self, *_: object) -> None:
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def file_name(address: str, among: Container[str] = ()) -> str:
    """As on a static host, /about also stands for about.html or about/index.html, if that is `among` the files."""
    name = unquote(target_of("index.html", "./" + re.sub(r"^(http://[^/]+)?/", "", address)))
    return next((each for each in (name, f"{name}.html", f"{name}/index.html") if each in among), name)
