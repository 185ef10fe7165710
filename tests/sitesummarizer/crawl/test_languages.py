"""Which language a site is in, and which of its pages are translations."""

import pytest

from sitesummarizer.crawl.translations import Translations
from tests.support.offline import ORIGIN, parse
from tests.support.sites import page, prose

GERMAN = "Das ist eine Seite, die wir nicht für alle, aber doch für viele von uns auf Deutsch geschrieben haben."
FRENCH = "Nous avons écrit cette page pour ceux qui ne sont pas encore dans notre ville, mais qui vont venir avec vous."
THAI = "เครื่องชงกาแฟเป็นอุปกรณ์ที่ใช้สำหรับต้มกาแฟในเวลาอันสั้น"
HINDI = "यह एक ऐसी मशीन है जो बहुत कम समय में पानी को गरम करती है और इसके लिए किसी की मदद नहीं चाहिए।"
CHINESE = "咖啡机是一种可以在很短的时间里把热水变成咖啡的电器，日文叫做コーヒーメーカー，在很多家庭和办公室里都能见到。"
LANGUAGE_MENU = (
    '<a href="/ja/">日本語</a> <a href="/zh/">简体中文</a> <a href="/tw/">繁體中文</a> <a href="/ko/">한국어</a>'
)


@pytest.mark.parametrize(
    ("declared", "texts", "language"),
    [
        ("en", [f"We sell tents.</p><p>{LANGUAGE_MENU}"], "en"),
        ("en", ["We sell tents. 日本語 简体中文"], "en"),
        ("de", [prose(1)], "en"),
        ("de", [prose(1), GERMAN], "de"),
        ("de", [prose(1), prose(2), prose(3), GERMAN], "en"),
        ("de", [FRENCH], "fr"),
        ("de", ["Zelte"], "de"),
        ("en", ["Zelte", GERMAN], "de"),
        ("en", [f'<a href="/post">{CHINESE}</a></p><p>Posted by Ann on Monday</p><p>' * 9, CHINESE], "zh"),
        ("en", [THAI], "th"),
        ("en", [HINDI], "hi"),
        ("", [CHINESE], "zh"),
        ("is", ["Þetta er síða sem við skrifuðum fyrir alla sem eru ekki enn komnir til borgarinnar."], "is"),
    ],
)
def test_the_text_outweighs_what_the_template_declares(declared, texts, language):
    translations = Translations(ORIGIN + "/")
    for text in texts:
        translations.learn(ORIGIN + "/", parse(page("Fernhill", text=text, attributes=f'lang="{declared}"')))
    assert translations.language == language


def editions(folders, names_itself):
    """Thirteen pages in each folder, all in English, and with links that stay in their folder."""
    routes, paths = {}, ["/", *(f"/p{number}" for number in range(12))]
    for folder in folders.values():
        for path in paths:
            others = {tag: other + path for tag, other in folders.items() if names_itself or other != folder}
            head = "".join(f'<link rel="alternate" hreflang="{tag}" href="{url}">' for tag, url in others.items())
            links = [folder + other for other in paths]
            routes[folder + path] = page(folder + path, *links, head=head, attributes='lang="en"')
    return routes, set(paths)


@pytest.mark.parametrize("names_itself", [True, False])
def test_hreflang_copies_of_any_tag_are_translations(serve, crawl, names_itself):
    routes, paths = editions({"en": "", "en-GB": "/britain", "zh-Hant": "/taiwan", "fil": "/fil"}, names_itself)
    server = serve(routes)
    assert crawl(server.url).paths == set(server.paths) == paths


def test_one_edition_is_read_where_the_start_page_belongs_to_none(serve, crawl):
    routes, paths = editions({"en-US": "/america", "en-GB": "/britain"}, names_itself=True)
    american = {"/", *(f"/america{path}" for path in paths)}
    routes["/"] = routes["/america/"].replace("<h1>", "<h1>Welcome ")
    assert crawl(serve(routes).url).paths | {"/america/"} == american
    routes["/"] = routes["/america/"].partition("<body>")[0] + "Choose a country"
    assert crawl(serve(routes).url).paths == american
