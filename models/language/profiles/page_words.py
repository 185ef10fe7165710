"""The words by which a page is read before its language is known, so every language's are tried at once.

The crawl imports this, so it must import nothing heavy. Words are in small letters.
"""

from typing import NamedTuple


class PageWords(NamedTuple):
    """Each field but `months` is a regular expression."""

    published: str  # before a date
    modified: str
    months: str = ""  # from January on; the spellings of one month are parted by slashes
    before_date: str = ""  # "on"
    before_time: str = ""  # "at"
    before_author: str = ""  # "by"
    page: str = ""  # what a page calls itself
    event: str = ""  # before a date that is not the page's own
    after_open_hyphen: str = ""  # the "and" of "pre- and post-war"
    closed_compounds: str = ""  # its commonest words, if it writes compounds with no hyphen


PAGE_WORDS = {
    "en": PageWords(
        published="posted|published|written|submitted|created|for immediate release",
        modified="updated|last update|update(?=:)|modified|edited|revised",
        months="january february march april may june july august september october november december",
        before_date=r"on|at|in|date|\w+day",
        before_time="at",
        before_author="by",
        page="page|content|article|entry|post",
        event="when|deadline|due|effective|until|from|expires?|starts?|begins?|ends?|opens?|closes?|born|died|events?"
        "|meeting|today",
        after_open_hyphen="and|or|nor|to",
    ),
    "de": PageWords(
        published="veröffentlicht|geschrieben|erstellt",
        modified="aktualisiert|geändert|letztes update|letzte änderung",
        months="januar/jänner februar märz/mrz april mai juni juli august september oktober november dezember",
        before_date="am",
        before_time="um",
        before_author="von",
        page="seite",
        event="termin|wann",
        after_open_hyphen="und|oder|bzw|sowie|bis|als|noch|wie|u",
        closed_compounds="der|das|und|ist|sind|für|eine?|wir|von|zu[mr]?",
    ),
    "fr": PageWords(
        published="publiée?|postée?|créée?",
        modified="mise? à jour|modifiée?",
        months="janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre"
        " décembre/decembre",
        before_date="le|en",
        before_time="à",
        before_author="par",
        after_open_hyphen="et|ou",
    ),
    "es": PageWords(
        published="publicad[oa]|creado",
        modified=r"actualiza\w+",
        months="enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
        before_date="el|en",
        before_time="a las",
        before_author="por",
        page="página",
        after_open_hyphen="y|o",
    ),
    "it": PageWords(
        published="pubblicato",
        modified=r"aggiorna\w+",
        months="gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        before_date="il",
        before_author="di|da",
        page="pagina",
        after_open_hyphen="e|o",
    ),
    "pt": PageWords(
        published="publicad[oa]|postado|criado",
        modified=r"ac?tuali[sz]a\w+",
        months="janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        before_date="em",
        before_author="por",
        page="página",
        after_open_hyphen="e|ou",
    ),
    "nl": PageWords(
        published="gepubliceerd|geplaatst",
        modified="bijgewerkt|laatste update",
        months="januari februari maart/mrt april mei juni juli augustus september oktober november december",
        before_date="op",
        before_author="door",
        page="pagina",
        after_open_hyphen="en|of|tot",
        closed_compounds="het|een|voor|zijn",
    ),
    "ru": PageWords(
        published="опубликовано|дата создания",
        modified="обновлено|последнее обновление",
        months="января/январь февраля/февраль марта апреля/апрель мая/май июня/июнь июля/июль августа"
        " сентября/сентябрь октября/октябрь ноября/ноябрь декабря/декабрь",
        after_open_hyphen="и|или",
    ),
    # With no spaces, a word may begin after any letter.
    "zh": PageWords(published=r"\w*(?:发[布表]|创建)\w{0,2}", modified=r"\w*更新\w{0,2}"),
    "ja": PageWords(published=r"\w*(?:投稿|公開|作成)\w{0,2}", modified=r"\w*更新\w{0,2}"),
}

MONTH_NUMBERS = {
    name: number
    for language in PAGE_WORDS.values()
    for number, spellings in enumerate(language.months.split(), 1)
    for name in spellings.split("/")
}


def in_any_language(field: str) -> str:
    """A group that matches any language's words for it. It is safe in a verbose pattern."""
    words = dict.fromkeys(getattr(language, field) for language in PAGE_WORDS.values())
    return "(?:" + "|".join(filter(None, words)).replace(" ", r"\ ") + ")"
