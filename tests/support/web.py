"""Real loopback servers that say what a test tells them to, and remember what they were asked."""

import socket
import struct
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    reset: bool = False
    raw: bool = False  # the body is the whole response, status line and all


@dataclass
class Visit:
    path: str
    headers: dict
    time: float
    in_flight: int
    body: bytes = b""


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


class Server(ThreadingHTTPServer):
    """`routes` is a dict by path, or a function of the path. A value is HTML, a Reply, or a function of the Visit."""

    request_queue_size = 128

    def __init__(self, routes, host="127.0.0.1", tls=None):
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), _Handler)
        host = f"[{host}]" if ":" in host else host
        self.routes, self.visits, self.in_flight, self.lock = routes, [], 0, threading.Lock()
        self.closed = threading.Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://{host}:{self.server_port}"
        self.url = self.origin + "/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def paths(self):
        return [visit.path for visit in self.visits if not visit.path.endswith(("/robots.txt", "/sitemap.xml"))]

    def close(self):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server, sent = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with server.lock:
            server.in_flight += 1
            server.visits.append(
                visit := Visit(self.path, dict(self.headers), time.monotonic(), server.in_flight, sent)
            )
        reply = server.routes(self.path) if callable(server.routes) else server.routes.get(self.path)
        reply = reply(visit) if callable(reply) else reply
        reply = Reply("gone", 404) if reply is None else reply if isinstance(reply, Reply) else Reply(reply)
        server.closed.wait(reply.delay)
        with server.lock:
            server.in_flight -= 1
        if reply.reset or server.closed.is_set():
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
            return
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        if reply.raw:
            self.wfile.write(body)
            self.close_connection = True
            return
        self.send_response(reply.status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | reply.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
