"""Statuses, headers and bodies that browsers put up with."""

import io
import zipfile

from PIL import Image

from tests.support.sites import flat_site, page


def picture(kind):
    Image.effect_noise((40, 40), 50).save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_a_file_sent_as_html_is_no_page(serve, crawl):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        writer.writestr("index.html", page("Packed"))
    files = {f"/{kind}": picture(kind) for kind in ("jpeg", "png", "gif", "webp", "pdf")}
    files |= {"/zip": archive.getvalue(), "/plain-pdf": b"\n%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj"}
    pages = {"/pasted": page("Pasted \x0b from a slide \x01"), "/warning": "Notice: no index<br>" + page("Warned")}
    result = crawl(serve(flat_site(3, *files, *pages) | files | pages).url)
    assert result.paths == {"/", "/p0", "/p1", "/p2", *pages}
    assert result.crawl["skipped"] == {"not HTML": len(files)}
