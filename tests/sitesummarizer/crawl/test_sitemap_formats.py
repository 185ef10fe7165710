import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.crawl.sitemap import read_sitemap
from tests.support.runs import environment

A, B = "http://site.test/a", "http://site.test/b?x=1&copy=2"
ESCAPED = B.replace("&", "&amp;")
NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
SITEMAPS = {
    "prefixed": f'<sm:urlset xmlns:sm="{NAMESPACE}"><sm:url><sm:loc>{A}</sm:loc></sm:url>'
    f"<sm:url><sm:loc>{ESCAPED}</sm:loc></sm:url></sm:urlset>",
    "comments and pictures": f'<urlset xmlns="{NAMESPACE}"><!-- <url><loc>{A}/old</loc></url> --><url><loc>{A}</loc>'
    f"<image:image><image:loc>{A}.jpg</image:loc></image:image></url><url><loc><![CDATA[{B}]]></loc></url></urlset>",
    "careless": f'\n<b>Warning</b>: no index\n<?xml version="1.0"?><urlset><url><loc>\n {A} </loc></url>'
    f"<url><loc>{B}</loc></url><url><lo",
    "rss": f"<rss><channel><link>{A}/home</link><item><link>{A}</link></item><item><link>{ESCAPED}</link></item>"
    "</channel></rss>",
    "atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><link href="{A}/feed"/><entry><link href="{A}"/>'
    f'<link rel="edit" href="{A}/edit"/></entry><entry><link rel="alternate" href="{ESCAPED}"/></entry></feed>',
    "text": f"\ufeff{A}\r\n\r\n{B}\r\n",
}


@pytest.mark.parametrize("kind", SITEMAPS)
def test_formats(kind):
    body = SITEMAPS[kind].encode()
    assert read_sitemap(body).pages == read_sitemap(gzip.compress(body)).pages == [A, B]


def test_an_entity_reads_no_file(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    body = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{secret.as_uri()}">]><urlset><url><loc>{A}&e;</loc></url></urlset>'
    assert "hidden" not in str(read_sitemap(body.encode()))


PIECES = "<url> </url> <loc> </loc> <sitemap> <entry> <link <!-- --> <![CDATA[ ]]> <?xml <!DOCTYPE & &#0; &#xD800; \0 é"
noise = st.lists(st.sampled_from([piece.encode() for piece in PIECES.split()]) | st.binary(max_size=4)).map(b"".join)


@given(noise, st.sampled_from(list(SITEMAPS.values())), st.integers(0, 300))
def test_damage_costs_only_what_comes_after_it(damage, sitemap, place):
    body = sitemap.encode()
    read_sitemap(b"\x1f\x8b" + damage)
    read_sitemap(body[:place] + damage + body[place:])
    assert read_sitemap(f"<urlset><url><loc>{A}</loc></url>".encode() + damage).pages[:1] == [A]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_small_file_that_unpacks_to_a_huge_one_is_read_under_a_cap_on_memory():
    script = """
import gzip, resource
from sitesummarizer.crawl.sitemap import read_sitemap
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
for opening, piece in [(b"<a>", b"<a>"), (b"<a>", b"<b/>"), (b"", b"http://a "), (b"<url><loc>", b"&")]:
    assert len(read_sitemap(gzip.compress(opening + piece * ((60 << 20) // len(piece)), 1)).pages) <= 50_000
"""
    subprocess.run([sys.executable, "-c", script], env=environment(), check=True)
