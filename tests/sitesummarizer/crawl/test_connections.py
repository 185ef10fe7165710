"""Reaching a site: TLS roots, IPv6, cookies and logins."""

import base64
import ssl

import pytest
import trustme

from sitesummarizer.models.records.urls import without_credentials
from tests.support.resolver import PUBLIC, SETTINGS
from tests.support.runs import ROOT, environment
from tests.support.sites import flat_site
from tests.support.web import Reply, redirect


def test_the_usual_roots_are_trusted_where_openssl_has_none(serve, crawl, tmp_path):
    """The test's authority stands in for the usual ones, in a certifi of the test's own."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    url = serve(flat_site(2), tls=context).url
    authority.cert_pem.write_to_path(usual := tmp_path / "usual.pem")
    (tmp_path / "bundle").mkdir()
    (tmp_path / "bundle/certifi.py").write_text(f"def where():\n    return {str(usual)!r}\n")
    nothing = str(tmp_path / "nothing")
    rootless = environment(SSL_CERT_FILE=nothing, SSL_CERT_DIR=nothing, PYTHONPATH=f"{tmp_path / 'bundle'}:{ROOT}")
    assert len(crawl(url, env=rootless).paths) == 3
    trustme.CA().cert_pem.write_to_path(only := tmp_path / "only.pem")
    assert "certificate" in crawl(url, env=rootless | {"SSL_CERT_FILE": str(only)}).error


def test_ipv6_is_read_under_the_same_guard(serve, crawl):
    try:
        server = serve(flat_site(2), host="::1")
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    named = f"http://six.test:{server.server_port}/"
    for target in (server.url, named):
        assert "private address" in crawl(serve({"/": redirect(target)}, host=PUBLIC).url, settings=SETTINGS).error
    assert not server.visits
    assert len(crawl(server.url).paths) == len(crawl(named, settings=SETTINGS).paths) == 3


def test_a_name_that_does_not_exist(crawl):
    assert "host name not found" in crawl("http://nowhere.test/", settings=SETTINGS).error


def test_cookies_work_and_no_list_of_suffixes_is_downloaded(serve, crawl, tmp_path):
    routes, lists = flat_site(2), serve({})
    welcome = Reply(status=302, headers={"Location": "/", "Set-Cookie": "seen=1; Domain=shop.test"})
    server = serve(
        lambda path: lambda visit: routes.get(path) if visit.headers.get("Cookie") == "seen=1" else welcome, host=PUBLIC
    )
    env = environment(TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS=lists.url, TLDEXTRACT_CACHE=str(tmp_path / "suffixes"))
    assert len(crawl(f"http://shop.test:{server.server_port}/", env=env, settings=SETTINGS).paths) == 3
    assert not lists.visits


def test_a_login_from_netrc_goes_only_to_its_host_and_only_when_asked_for(serve, crawl, tmp_path):
    header, routes = "Basic " + base64.b64encode(b"ann:s3cret").decode(), flat_site(2)

    def guarded(visit):
        return routes.get(visit.path) if visit.headers.get("Authorization") == header else Reply(status=401)

    (file := tmp_path / "logins").write_text("machine 127.0.0.1 login ann password s3cret\ndefault login x password y")
    env = environment(NETRC=str(file))
    private, other, public = serve(lambda _: guarded), serve(lambda _: guarded, host=PUBLIC), serve(routes)
    result = crawl(private.url, "-L", "DEBUG", env=env)
    assert len(result.paths) == 3
    assert "s3cret" not in result.log + result.file.read_text()
    assert "401" in crawl(other.url, env=env).error
    assert len(crawl(public.url, env=env).paths) == 3
    assert not any("Authorization" in visit.headers for visit in other.visits + public.visits)
    file.write_text("machine 127.0.0.1 login ann password two s3cret")
    error = crawl(private.url, env=env).error
    assert ".netrc" in error
    assert "s3cret" not in error


@pytest.mark.parametrize("password", ["a,b", "a;b", "123/x", "123/", "1#2", "9?x", "p@ss/word", "a:b/c", "a b"])
@pytest.mark.parametrize("rest", ["example.org", "example.org/docs/", "127.0.0.1:8000/", "wiki:8080/a"])
def test_no_password_stays_in_an_address(password, rest):
    assert without_credentials(f"https://ann:{password}@{rest}") == f"https://{rest}"
