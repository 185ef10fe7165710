import base64
import ssl
from ipaddress import ip_address

import psutil
import pytest
import trustme
from scrapy.settings import Settings

from sitesummarizer.middlewares.guard import AddressGuard
from tests.support.resolver import PUBLIC, SETTINGS
from tests.support.runs import environment
from tests.support.sites import flat_site, page
from tests.support.web import Reply, redirect


@pytest.mark.parametrize("host", ["inside.test", "127.0.0.1"])
def test_a_public_site_cannot_steer_the_crawler_inside(serve, crawl, host):
    inside = serve(flat_site(1))
    target = f"http://{host}:{inside.server_port}/"
    public = serve({"/": redirect(target)}, host=PUBLIC)
    assert "private address" in crawl(f"http://public.test:{public.server_port}/", settings=SETTINGS).error
    public.routes = {"/": page("Start"), "/robots.txt": f"Sitemap: {target}sitemap.xml"}
    assert crawl(public.url, settings=SETTINGS).paths == {"/"}
    public.routes["/robots.txt"] = redirect(target)
    assert crawl(public.url, settings=SETTINGS).paths == {"/"}
    assert not inside.visits
    assert len(crawl(target, settings=SETTINGS).paths) == 2


def test_subdomains_www_and_international_names(serve, crawl):
    server = serve(routes := {"/a": page("A"), "/b": page("B")}, host=PUBLIC)
    domain = f"xn--bcher-kva.test:{server.server_port}"
    routes["/"] = page("Start", f"https://www.{domain}/a", f"http://blog.{domain}/b", f"http://inside.{domain}/c")
    typed = f"http://BÜCHER.test:{server.server_port}"
    assert crawl(typed, settings=SETTINGS).paths == {"/", "/a"}
    result = crawl(typed, scope="domain", settings=SETTINGS)
    assert result.paths == {"/", "/a", "/b"}
    assert result.crawl["skipped"] == {"private address": 1}


def test_an_operator_can_forbid_private_addresses(serve, crawl):
    server = serve(flat_site(1))
    assert "private address" in crawl(server.url, settings={"SITE_FORBID_PRIVATE": 1}).error
    assert not server.visits


@pytest.mark.parametrize(
    "address", ["10.1.2.3", "169.254.0.9", "::1", "fe80::1", "::ffff:10.0.0.1", "100.64.0.1", "0.0.0.0"]
)
def test_which_addresses_are_private(address):
    """Only the decision is tested; nothing is sent."""
    guard, address = AddressGuard(Settings()), ip_address(address)
    assert not guard.allows(address, typed=ip_address("8.8.8.8"))
    assert guard.allows(address, typed=address)
    assert guard.allows(address, typed=ip_address("192.168.0.1")) == (not address.is_link_local)


def test_certificates_are_verified(serve, crawl, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(context)
    server = serve(flat_site(2), tls=context)
    typed = f"localhost:{server.server_port}"
    assert "certificate" in crawl(typed).error
    assert not server.visits
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    trusting = environment(SSL_CERT_FILE=str(tmp_path / "ca.pem"))
    assert len(crawl(serve({"/": redirect(f"https://{typed}/")}).url, env=trusting).paths) == 3
    assert "certificate" in crawl(server.url, env=trusting).error  # issued for another name


def test_credentials_reach_that_site_alone_and_are_written_nowhere(serve, crawl, tmp_path):
    other = serve({"/map.xml": "<urlset/>"}, host=PUBLIC)
    header = "Basic " + base64.b64encode(b"ann:s3cr@t").decode()
    routes = flat_site(1) | {"/robots.txt": f"Sitemap: {other.url}map.xml"}
    server = serve(
        lambda path: (
            lambda visit: routes.get(path) if visit.headers.get("Authorization") == header else Reply(status=401)
        )
    )
    cache = {"HTTPCACHE_ENABLED": 1, "HTTPCACHE_DIR": tmp_path / "cache"}
    result = crawl(server.url.replace("//", "//ann:s3cr%40t@"), "-O", "report.html", "-L", "DEBUG", settings=cache)
    assert len(result.paths) == 2
    assert [visit.headers.get("Authorization") for visit in other.visits] == [None]
    written = result.log.encode() + b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"s3cr" not in written
    assert header[6:].encode() not in written
    assert "s3cr" not in crawl("ftp://ann:s3cr@example.test/").error


def test_no_port_is_opened(serve, crawl):
    listening = []

    def look(_):
        for child in psutil.Process().children(recursive=True):
            listening.append([socket for socket in child.net_connections() if socket.status == psutil.CONN_LISTEN])
        return page("Start")

    assert crawl(serve({"/": look}).url).paths == {"/"}
    assert listening
    assert not any(listening)
