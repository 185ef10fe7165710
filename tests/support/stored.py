"""Sites as folders and as archives."""

from io import BytesIO

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

CAPTURED = "2019-05-06T07:08:09Z"


def write_folder(root, files):
    """By path. One that ends in a slash is that folder's index.html."""
    for path, content in files.items():
        file = root / (path + "index.html" if path.endswith("/") else path).lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def record(url, body="", *, status="200 OK", headers=None, kind="response", gzip=True, date=CAPTURED, **fields):
    """One record's bytes. A WARC file is its records in a row."""
    content, out = body.encode() if isinstance(body, str) else body, BytesIO()
    writer = WARCWriter(out, gzip=gzip)
    http = StatusAndHeaders(status, list(({"Content-Type": "text/html"} | (headers or {})).items()), "HTTP/1.1")
    given = {"WARC-Date": date} | {name.replace("_", "-"): value for name, value in fields.items()}
    wrapping = {"warc_content_type": "text/html"} if kind == "resource" else {"http_headers": http}
    made = writer.create_warc_record(url, kind, BytesIO(content), len(content), warc_headers_dict=given, **wrapping)
    writer.write_record(made)
    return out.getvalue()


def records(origin, routes, **options):
    return b"".join(record(origin + path, html, **options) for path, html in routes.items())
