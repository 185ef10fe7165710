"""`sitesummarizer sample`: summarize the small site that ships with the project, served on loopback."""

import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from sitesummarizer.commands.arguments import Parser
from sitesummarizer.commands.summarize import parse_with_outputs
from sitesummarizer.sample_site import sample_pages


def run(arguments: list[str]) -> int:
    parse_with_outputs(Parser("sample", "Summarize a small built-in site, to see what a summary is like."), arguments)
    pages = sample_pages()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(pages.get(self.path, "").encode())

        def log_message(self, *_: object, **__: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False) as server:
        server.request_queue_size = 64
        server.server_bind()
        server.server_activate()
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        # The crawl forks, which is unsafe beside the server's threads.
        return subprocess.run([sys.executable, "-P", "-m", "sitesummarizer", url, *arguments], check=False).returncode
