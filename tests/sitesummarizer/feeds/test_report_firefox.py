"""The report in Firefox, driven through Mozilla's Marionette."""

import gc
import io
import os
import shutil
from base64 import b64decode

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from pypdf import PdfReader

from tests.support import summaries
from tests.support.browsers import layout
from tests.support.sites import page
from tests.support.web import free_port


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox") or shutil.which("firefox-esr")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    folder = str(tmp_path_factory.mktemp("firefox"))
    driver = Marionette(
        app="fxdesktop", bin=path, port=free_port(), headless=True, workspace=folder, gecko_log=f"{folder}/log"
    )
    driver.start_session()
    driver.set_window_rect(width=1366, height=900)
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()
    del driver
    gc.collect()  # its profile tidies up when collected, which fails once Python is shutting down


def evaluate(firefox, expression):
    return firefox.execute_script(f"return {expression}", sandbox=None)


def test_the_map_can_be_read(firefox, reports):
    for name in ("town", "arabic"):
        firefox.navigate((reports / f"{name}.html").as_uri())
        assert evaluate(firefox, "getComputedStyle(document.querySelector('.tile')).position") == "absolute"
        assert evaluate(firefox, layout("unreadableTiles")) == []


def test_back_and_reload_keep_the_search_and_the_open_subtopic(firefox, serve, tmp_path):
    server = serve(lambda _: page("On the site"))
    summaries.town(server.url).save(tmp_path / "town.html")
    firefox.navigate((tmp_path / "town.html").as_uri())
    firefox.find_element(By.CSS_SELECTOR, "a[href='#topic-2-3']").click()
    firefox.find_element(By.CSS_SELECTOR, "search input").send_keys('"property tax"')
    firefox.find_element(By.CSS_SELECTOR, ".hits a").click()
    Wait(firefox, 30).until(lambda _: firefox.title == "On the site")
    for come_back in (firefox.go_back, firefox.refresh):
        come_back()
        assert firefox.find_element(By.CSS_SELECTOR, ".hits b").text == "Property taxes"
        assert firefox.find_element(By.CSS_SELECTOR, "#topic-2-3 table").is_displayed()


def test_nothing_overflows_on_a_phone(firefox, reports, serve):
    # Firefox's window cannot be made so narrow, and so the report is framed.
    frame = '<iframe src="/report" style="width: 390px; height: 700px; border: 0"></iframe>'
    firefox.navigate(serve({"/": frame, "/report": (reports / "town.html").read_text()}).url)
    firefox.switch_to_frame(0)
    evaluate(firefox, layout("openEveryFold"))
    assert evaluate(firefox, "innerWidth") == 390
    assert evaluate(firefox, layout("overflowing")) == []


def test_print_holds_what_is_folded(firefox, reports):
    firefox.navigate((reports / "town.html").as_uri())
    pdf = firefox._send_message("WebDriver:Print", {}, key="value")  # the client has no method for this command
    text = "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(b64decode(pdf))).pages)
    assert all(part in "".join(text.split()) for part in ("1-119", "ünread-59"))
