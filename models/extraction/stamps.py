"""What changes on a page while it says the same: date stamps, counters and tokens.

A date with no word such as "updated" before it is left alone, since it may be a deadline. So is a count or an age
inside a sentence, as in "includes 10,000 views".
"""

import re
from functools import lru_cache

from sitesummarizer.models.language.profiles.page_words import in_any_language
from sitesummarizer.models.records.page import Block

# These patterns are for text in small letters. With IGNORECASE they would take three times as long.
_STAMP_WORDS = r"""(?: \b(?: updated? | modified | changed | edited | revised | reviewed | checked | generated | built
    | rendered | served | cached | refreshed | printed | retrieved | accessed | posted | published | timestamp | today
    | (?:current|server|local|build)\ (?:date|time)
    | aktualisiert | geändert | änderung | stand | mise?\ à\ jour | modifi(?:ée?|cation) | a[ck]?tuali[sz]a\w+
    | aggiorna\w+ | bijgewerkt | обновлен\w* )\b | 更新\w{0,2} )"""
_MONTH = r"[^\W\d]{3,10}\.?"  # any word, so that every language's months fit
_WEEKDAY = r"(?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\ )"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:19|20)\d\d"
_CLOCK = (
    r"\d\d?:\d\d (?::\d\d(?:\.\d+)?)? (?:\ ?[ap]\.?m\b)? (?:\ ?(?:z|utc|gmt|[a-z]{1,3}[sde]t)\b|\ ?[+-]\d\d:?\d\d)?"
)
_DATE = rf"""{_WEEKDAY}? (?: \d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}} | {_YEAR}\ ?年\ ?\d\d?\ ?月\ ?\d\d?\ ?日
    | {_DAY}\ (?:de\ |of\ )?{_MONTH},?\ (?:de\ )?{_YEAR} | {_MONTH}\ +{_DAY}\ {_CLOCK}\ {_YEAR}
    | {_MONTH}\ (?:{_DAY},?\ )?{_YEAR} )"""
_MOMENT = rf"(?: {_DATE} (?:(?:t|,?\ (?:at\ |um\ |à\ )?){_CLOCK})? | {_CLOCK} (?:,?\ (?:on\ )?{_DATE})? )"
_STAMP = re.compile(
    rf"""(?: \b(?=\w) | (?=[更©(\d]) )  # where a stamp can begin, which spares most places the long list below
    (?: {_STAMP_WORDS} [\s:：,]* (?:(?:on|at|is|am|le|el|em|il|op)[\s:]+)? (?:{_MOMENT} | \d{{10,}}(?:\.\d+)?)
    | \bas\ of\ {_MOMENT} (?=\W*$)                  # "As of 1 May, the fee is…" is no stamp
    | \b{_DATE} (?:t|,?\ ) (?=\d\d:\d\d:\d\d){_CLOCK}  # only machines give the seconds
    | (?:©|\(c\)|\bcopyright)\ ?{_YEAR}(?:\ ?[-–]\ ?{_YEAR})?
    | \b(?:generated|rendered|served|loaded)\ in\ [\d.]+
    | \b(?:token|nonce|csrf|session|(?:request|ray|trace|build)[ _-]id)(?:\ id)?[\s:=\#]+(?=[\w-]*\d)[\w-]{{6,}}
    | \b[\da-f]{{8}}(?:-[\da-f]{{4}}){{3}}-[\da-f]{{12}}\b
    | \b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{{12,}}\b    # hexadecimal; an account number has no letters
    | \b(?=(?:[a-z_-]*\d){{2}})(?P<base64>[a-z\d]{{20,}})\b
    )""",
    re.VERBOSE,
)
_COUNT = r"\d[\d,.]*\ ?[km]?"
_COUNTED = r"""(?: views? | hits? | likes? | comments? | reads | shares | replies | reply | downloads | visits
    | visitors | aufrufe | zugriffe | kommentare? | vues | commentaires? | vistas | visitas
    | coment[aá]rios? | visualizaç\w+
    | visualizzazioni | comment[io] | reacties? | weergaven | просмотр\w* | комментари\w+
    | 次?(?:阅读|閱讀|浏览|瀏覽|点击|閲覧)(?:量|数|次数)? | 条?评论 )"""
_COUNTER = rf"""(?: {_COUNT}\ ?{_COUNTED} | {_COUNTED}\ ?[:：(（]?\ ?{_COUNT}[)）]?
    | (?:read|viewed|seen|visited|downloaded|gelesen|lu|visto|leído|letto):?\ {_COUNT}\ (?:times?|mal|fois|veces|volte)
    | {_COUNT}[ -]?mal\ (?:gelesen|angesehen) | no\ comments )"""
_SPAN = r"""(?:\d\d?|an?|one|einem|einer|une?|una?|uma?|een)\ (?: (?:sec|sek|seg|min|hour|day|week|month|year|stunde|tag
    | woche|monat|jahr|heure|jour|semai?n|mois|hora|d[ií]a|m[eê]s|giorn|settiman|dag|weken|maand|секунд|минут|час|недел
    | месяц|год)\w* | ans? | a[ñn]+[oi]s? | or[ae] | uur | jaar | день | дн\w+ | лет )"""
_AGE = rf"""(?: (?:about\ )?{_SPAN}\ (?:ago|fa|geleden|назад) | (?:vor|il\ y\ a|hace|há)\ {_SPAN}
    | \d\d?\ ?[smhdwy]\ ago | \d\d?\ ?(?:秒|分钟?|小时|時間|天|日|周|週間|个月|ヶ月|年)前 | just\ now )"""
_NEAR_DAY = rf"(?:today|yesterday|heute|gestern|hier|aujourd.hui|hoy|ayer|oggi|ieri)(?:,?\ (?:at\ |um\ |à\ )?{_CLOCK})?"
_POSTED = rf"(?: {_STAMP_WORDS} | \b(?:asked|answered|commented|replied|active|added|{in_any_language('published')}) )"
_TICKER = re.compile(
    rf"""(?: (?P<verb>{_POSTED}:?\ (?:by\ [\w.-]+(?:\ [\w.-]+)?\ )?) (?:{_AGE}|{_NEAR_DAY})
    | (?<![\w,.]) (?: (?P<counter>{_COUNTER}) | {_AGE} | ^{_NEAR_DAY}$ ) ) (?!\w)""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r" (?!by |in |on |ago)[a-zà-ÿа-я]")  # the sentence does
_LAST_WORDS = re.compile(r"(?:(\w+) )?(\w+) $")
_MIXED_CASE = re.compile(r"(?=[\w-]*[a-z])[\w-]*[A-Z]")  # as Base64 is
_BARE_DATE = re.compile(_MOMENT, re.VERBOSE)
_STAMP_LABEL = re.compile(rf"{_STAMP_WORDS}(?:\ on)?\W*$", re.VERBOSE)
# Every stamp has one of these. They are far quicker to look for than the stamps are.
_SIGN = re.compile(r"\d|ago\b|(?:[Tt]o|ester)day|[Jj]ust now|[Nn]o [Cc]omments|[Gg]estern|[Vv]or eine|l y a un|ace un")
_SIGN_OF_A_DATE_OR_TOKEN = re.compile(
    r"\d (?: \d{3} | [-/.]\d+[-/.]\d | :\d\d | (?<=[A-Za-z]\d)\w | [a-f]{2} | (?<=[:=]\ \d) | (?<=\ in\ \d) )",
    re.VERBOSE,
)
_SIGN_OF_A_TICKER = re.compile(
    "ago|day|now|view|hit|like|com|read|share|repl|down|vis|times|mal|vor |gestern|heute|aufruf|zugriff|komm|il y|vues"
    "|fois|hier|hui|hace|veces|hoy|ayer|há | fa|volte|oggi|ieri|geleden|reacti|weerg|[а-я一-鿿]"
)
_LONGEST_LINE = 120  # characters; in a longer paragraph, a stamp stands at the end


def may_have_stamp(text: str) -> bool:
    return bool(_SIGN.search(text, max(0, len(text) - _LONGEST_LINE)))


@lru_cache(1 << 10)  # bylines and footers repeat
def without_stamps(text: str) -> str:
    """Nothing, if no word is left."""
    if not may_have_stamp(text):
        return text
    line = _without_tickers(without_dates_and_tokens(text[-_LONGEST_LINE:]))
    return text[:-_LONGEST_LINE] + line if line == text or any(map(str.isalnum, text[:-_LONGEST_LINE] + line)) else ""


def without_dates_and_tokens(line: str) -> str:
    if not _SIGN_OF_A_DATE_OR_TOKEN.search(line):
        return line
    kept, start = [], 0
    for stamp in _STAMP.finditer(lowered(line)):
        if not stamp["base64"] or _MIXED_CASE.match(line, stamp.start()):
            kept.append(line[start : stamp.start()])
            start = stamp.end()
    return "".join(kept) + line[start:]


def _without_tickers(line: str) -> str:
    """Counts and ages tick on where they stand by themselves, as in a byline, and not as a part of a sentence."""
    if not _SIGN_OF_A_TICKER.search(small := lowered(line)):
        return line
    kept, start = "", 0
    for ticker in _TICKER.finditer(small):
        before = kept + line[start : ticker.start()]
        if not _GOES_ON.match(line, ticker.end()) and (ticker["verb"] or _ends_a_fragment(before, ticker["counter"])):
            kept, start = before.rstrip() + "·" * bool(before.strip()), ticker.end()
    return kept + line[start:]


def _ends_a_fragment(text: str, is_counter: object) -> bool:
    """At a separator or a name. "Includes" is no name, though it has a capital where it opens its line."""
    if not (words := _LAST_WORDS.search(text)):
        return True
    first, last = words.groups()
    return first == "by" or last.isdigit() or (last[0].isupper() and bool(first or not is_counter))


def is_date_stamp(block: Block, previous: Block | None) -> bool:
    """Whether it is a date alone, which nothing before it labels as a deadline or the like."""
    if block.kind == "heading" or not _BARE_DATE.fullmatch(lowered(block.text[:_LONGEST_LINE])):
        return False
    if previous is None or _STAMP_LABEL.search(lowered(previous.text[-_LONGEST_LINE:])):
        return True
    is_labelled = previous.kind == "term" or previous.rank > 1 or previous.text.endswith(":")
    return block.kind == "text" and not is_labelled


def lowered(text: str) -> str:
    """Every character keeps its place. Left alone, İ would become two."""
    return text.replace("İ", "i").lower()
