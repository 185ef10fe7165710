import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.commands.batch.listing import read_listing
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import credentials_in


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("lists") / "list"

    def read_text(text, column=None):
        file.write_bytes(text.encode())
        return read_listing(file, column)

    return read_text


@pytest.mark.parametrize(
    ("text", "columns", "cells"),
    [
        (
            "a.org\n\n  https://b.org/x,y \n# a comment\nc.org",
            ["url"],
            [("a.org",), ("https://b.org/x,y",), ("c.org",)],
        ),
        ("URL\r\nhttps://ann:pw@a.org/\r\n", ["URL"], [("https://a.org/",)]),
        (
            '\ufeffOur clients;\n;\nName;Website\n"Smith; Sons";a.org\n;\nNone yet;\n',
            ["Name", "Website"],
            [("Smith; Sons", "a.org"), ("None yet",)],
        ),
        ("Node.js,nodejs.org\nAcme,acme.org", ["column 1", "url"], [("Node.js", "nodejs.org"), ("Acme", "acme.org")]),
        ('Site,Note\na.org,"Two\nlines"', ["Site", "Note"], [("a.org", "Two\nlines")]),
        ("Site,Admin\na.org,see https://ann:pw@a.org/x", ["Site", "Admin"], [("a.org", "see https://a.org/x")]),
    ],
)
def test_columns_and_cells_are_kept(read, text, columns, cells):
    listing = read(text)
    assert (listing.columns, [entry.cells for entry in listing.entries]) == (columns, cells)


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("a.org # ours\nb.org  # theirs, since May\nc.org", "a.org b.org c.org"),
        ("a.org # see also, b.org\nc.org # and, d.org", "a.org c.org"),
        ("a.org:8080 # ask ann@b.org\nc.org", "a.org:8080 c.org"),
        ('# they said, "no\na.org\nb.org', "a.org b.org"),
        ("example,org\nhtp:/b.org\nexampleorg\nc.org\nd.org", "example,org htp:/b.org exampleorg c.org d.org"),
        ("Competitors\nexample..org\nc.org", "example..org c.org"),
        ("Acme,acme\nBeta,b.org", "acme b.org"),
        ("Name,Website\nAcme,none\nBeta,b.org", "none b.org"),
        ("Firma;Internet\nAcme;Keine\nBeta;b.org", "Keine b.org"),
        ("#,Name,Website\n1,Acme,a.org", "a.org"),
        ("Name,Website\n#1 Plumbing,a.org\nhttps://b.org", "a.org https://b.org"),
        ("Company,Company website,LinkedIn\nA,a.org,linkedin.com/company/a\nB,,linkedin.com/company/b", "a.org -"),
        ("Company,Page,LinkedIn URL\nA,a.org,https://www.linkedin.com/company/a", "a.org"),
        ("Logo,companyWebsite\nhttps://cdn.org/a.png,a.org\nhttps://cdn.org/b.png,", "a.org -"),
        ("Logo URL,URL\nhttps://cdn.org/a.png,a.org", "a.org"),
        ("Website,Blog\nnone,x.org/a\nnone,x.org/b\nc.org,x.org/c", "none none c.org"),
        ("Name,Email,Web\nAcme,ann@acme.org,a.org", "a.org"),
        ("Note,Page\nContact: ann@acme.org,a.org", "a.org"),
        ("Site,Email\nhttps://a.org:8080,ann@a.org", "https://a.org:8080"),
        ("Site,Note,Email\na.org,Due:Monday,ann@a.org\nb.org,,bob@b.org", "a.org b.org"),
    ],
)
def test_every_row_is_found_in_the_right_column(read, text, sites):
    assert [entry.typed or "-" for entry in read(text).entries] == sites.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\nAcme", "lists no site"),
        ('a.org\n"b.org\nc.org\nd.org', "line 2: a quotation mark"),
        ('Name,Site\n"Acme,a.org\nBeta,b.org\n"Gamma, Inc",c.org', "line 2: a quotation mark"),
        ('Name,Site\n"Acme,a.org\nBeta,b.org\nGamma",c.org\nDelta,d.org', "line 2: a quotation mark"),
        ('Site,Name\na.org,"Acme\nb.org,Beta"\nc.org,Gamma', "line 2: a quotation mark"),
        ("Old,New\na.org,b.org", "--column: 'Old' or 'New'"),
        ("Acme,a.org,b.org", "--column: 2 or 3"),
        ("Company,Website,LinkedIn\nA,,linkedin.com/company/a", "--column: 'Website' or 'LinkedIn'"),
    ],
)
def test_what_is_unclear_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("column", ["new site", "2"])
def test_the_column_can_be_named(read, column):
    listing = read("Old site,New Site\na.org,b.org", column)
    assert (listing.columns, [entry.typed for entry in listing.entries]) == (["Old site", "New Site"], ["b.org"])
    with pytest.raises(InputError, match="no column '3'"):
        read("Old site,New Site\na.org,b.org", "3")


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("docs\nsites\n./lost  # moved\na.org", "docs sites lost -"),
        ("sites\ndocs/\nold.wacz", "docs old.wacz"),
        ("Name,Website,Page\n.NET,a.org,/nowhere\ndocs,.,/nothing\nBeta,b.org,/", "- - -"),
    ],
)
def test_a_cell_may_name_a_folder_or_an_archive(read, tmp_path, monkeypatch, text, paths):
    for name in ("docs", "sites"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path)
    assert [entry.path.name if entry.path else "-" for entry in read(text).entries] == paths.split()


def is_unambiguous(password):
    """Any address reads name:// as a scheme, and @name:1 as a host and port."""
    return not re.search(r"://|@\w+:\d", f":{password}")


@given(
    password=st.text("XYZ123,;|/#?:@=", min_size=1, max_size=8).filter(is_unambiguous),
    scheme=st.sampled_from(["https://", ""]),
    form=st.sampled_from(["{}", "b.org\n{}", "Name,Site\nAcme,{}", "Site;Email\n{};bob@b.org", 'Name,Site\nAcme,"{}"']),
)
def test_a_password_is_kept_whole_and_never_shown(read, password, scheme, form):
    listing = read(form.format(f"{scheme}ann:{password}@a.org"))
    entry = listing.entries[-1]
    assert (entry.address, credentials_in(entry.typed)) == ("https://a.org/", ("ann", password))
    assert not {*"XYZ"} & {*repr(listing)}


@given(
    names=st.lists(st.text("Ab ,;\"'\t|é", max_size=8), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_table_that_a_spreadsheet_saves_is_read_back(read, names, delimiter, quoting):
    rows = [(name, f"site{number}.org") for number, name in enumerate(names)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([("Name", "Website"), *rows])
    assert [entry.cells for entry in read(text.getvalue()).entries] == [(name.strip(), site) for name, site in rows]


PIECES = ["a.org", "https://b.org/x", "Website", "ann:pw@", "typo", "\n", "\n", ",", ";", " ", " # ", ":", "[", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_line_vanishes(read, text):
    try:
        listing = read(text)
    except InputError:
        return
    lines = enumerate(text.split("\n"), 1)
    expected = {number for number, line in lines if line.strip(" ,;") and not line.strip().startswith("#")}
    assert expected <= {entry.line for entry in listing.entries} | set(listing.heading_lines)
