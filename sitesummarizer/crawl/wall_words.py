"""The words and addresses by which walls are known. `walls.py` also knows them by shape, in any language."""

import re
from urllib.parse import unquote

from sitesummarizer.models.records.urls import path_of, site_of

LOGIN, COOKIE_WALL, BOT_CHECK, PAYWALL, AGE_GATE = "a login", "a cookie wall", "a bot check", "a paywall", "an age gate"
OUTAGE = "a notice that it is down"


def _any_of(phrases: str) -> re.Pattern[str]:
    """One phrase a line, or several with " | " between them."""
    choices = re.split(r"\s+\|\s+|\s*\n\s*", phrases.strip())
    return re.compile("|".join(choices).replace("'", "['’]?"), re.IGNORECASE)


# Each must open a title or a headline.
_HEADLINES = {
    OUTAGE: _any_of(r"""
        (we('ll| will) )?be (right back|back (soon|shortly))\W*$ | maintenance (mode|in progress)\W*$
        ((\w+ )?(web)?site (is )?|we('re| are) )?(\w+ly )?(down for|under(going)?) (\w+ )?maintenance
        (briefly|temporarily) unavailable | (\d+ )?(service|site) (is )?(temporarily )?unavailable\W*$
        (the |our )?servers? (is |are )?(too )?(busy|overloaded) | (\d+ )?(internal server error|bad gateway)\W*$
        error establishing a database connection | wartungs(modus|arbeiten)\W*$ | site en maintenance
        (sitio )?en mantenimiento\W*$ | (sito )?in manutenzione\W*$ | (ただいま)?メンテナンス中 | (网站|系统)维护中
        """),
    BOT_CHECK: _any_of(r"""
        (just a|one) moment(, please)?\W*$ | attention required\W*$ | (access|request) (denied|blocked|rejected)\W*$
        access to this page has been denied | pardon our interruption | (security|bot) (check|checkpoint)\W*$
        (checking|verifying) (your browser|if the site connection|(that )?you are (a )?human)
        (please )?(verify|confirm|prove) (that )?you('re| are) (a human|human|not a (ro)?bot)
        are you (a )?(human|robot)\W*$ | making sure you're not a bot | (human|bot) verification\W*$
        (sorry, )?you have been blocked | too many requests\W*$ | ddos-guard$ | captcha\W*$
        """),
    COOKIE_WALL: _any_of(r"""
        we (value|respect|care about) your privacy | your privacy (matters|is important) | before you continue\b
        (we|this (web)?site) uses? cookies | cookie (consent|wall)\W*$ | (please )?(accept|enable) cookies
        (cookies|consent) required | wir (verwenden|nutzen) cookies | bevor sie (fortfahren|zu)
        nous utilisons des cookies | avant de continuer | (usamos|utilizamos) cookies | wij gebruiken cookies
        """),
    AGE_GATE: _any_of(r"""
        age (verification|check|gate)( required)?\W*$ | (please )?(verify|confirm) your age
        are you (over |at least )?(18|21|of legal) | you must be (over |at least )?(18|21|of legal)
        altersverifikation\W*$ | vérification de l'âge\W*$ | ¿?eres mayor de edad | 年齢(確認|認証)$
        """),
    PAYWALL: _any_of(r"""
        subscribe to (continue|read|keep reading) | subscription required | (for )?subscribers only\W*$
        """),
    LOGIN: _any_of(r"""
        (please )?(log|sign)[ -]?(in|on)( required| to continue)?\W*$ | authentication required\W*$
        members only\W*$ | anmeld(en|ung)$ | connexion$ | iniciar sesión$ | (登录|登入|ログイン|вход)$
        """),
}
# Each may stand anywhere in a short page that keeps the title of the article it hides.
_DEMANDS = {
    PAYWALL: _any_of(r"""
        subscribe (now |today )?to (continue|keep) reading
        subscribe to (read|unlock) (this|the rest|the full (article|story|post))
        this (article|story|post|content) is (only |available |reserved )*(for|to) (paid |paying )?(subscribers|members)
        you('ve| have) reached your (free |monthly )*(article limit|limit of free)
        cet article est réservé aux abonnés | contenido exclusivo para suscriptores
        """),
    LOGIN: _any_of(r"""
        (log|sign) ?in to (continue reading|(read|view|see|access) this (page|article|content|post))
        must be (logged|signed) in to (read|view|see|access) this (page|article|content|post)
        this content is password.protected
        """),
}
# A whole folder, file or subdomain name.
_GATES = {
    LOGIN: _any_of(
        r"(wp-|user[_-]?|service)?(log|sign)[_-]?(in|on) | sso | oauth2? | auth(orize|enticate)? | anmelden"
    ),
    COOKIE_WALL: _any_of(r"(cookie[_-]?)?consent | cookie[_-]?wall"),
    BOT_CHECK: _any_of(r"captcha | challenge-platform | bot[_-]?check"),
    AGE_GATE: _any_of(r"age[_-]?(gate|check|verification) | verify[_-]?age"),
    PAYWALL: _any_of("paywall"),
}
_PRIVATE_AREA = _any_of(r"""
    (my[_-]?)?account | (wp-)?admin | dashboard | cart | basket | checkout | wishlist | (log|sign)[_-]?out
    (wp-)?(log|sign)[_-]?in
    """)
_ABOUT_WALLS = _any_of(r"privacy | cookie | datenschutz | subscri | membership | pricing | account | (log|sign).?in")
_CONSENT = _any_of("cookie | consent | privacy | personal | partners | data | daten | données | datos")
_FOR_MEMBERS = _any_of(
    r"(only|for) (our )?members | members only | become a member | subscri | abonn | \b(log|sign) ?in"
)
_OPEN_TO_ALL = _any_of("comment | reply | newsletter | mailing list | rss")
_STUB = _any_of("under construction | coming soon | to be (written|announced) | lorem ipsum")
_WORD = re.compile(r"[^\W\d_]{4,}")


def headline_kind(headline: str) -> str | None:
    return next((kind for kind, words in _HEADLINES.items() if words.match(headline)), None)


def demand_kind(text: str) -> str | None:
    return next((kind for kind, words in _DEMANDS.items() if words.search(text)), None)


def gate_kind(url: str) -> str | None:
    """The kind of wall that an address such as /users/sign_in or consent.example.org names."""
    names = [site_of(url).partition(".")[0], *_names(url)]
    return next((kind for kind, words in _GATES.items() if any(map(words.fullmatch, names))), None)


def is_private_area(url: str) -> bool:
    """Any site keeps visitors out of its /account and /admin. That takes nothing from its summary."""
    return any(map(_PRIVATE_AREA.fullmatch, _names(url)))


def is_about_walls(url: str) -> bool:
    return bool(_ABOUT_WALLS.search(_names(url)[-1]) or gate_kind(url))


def is_about_consent(text: str) -> bool:
    return bool(_CONSENT.search(text))


def is_for_members(text: str) -> bool:
    """Too loose to judge one page by. It counts where many pages say the same and nothing else."""
    return bool(_FOR_MEMBERS.search(text)) and not _OPEN_TO_ALL.search(text)


def asks_for_login(url: str) -> bool:
    """As in /?login=required."""
    names = re.split("[=&]", url.partition("?")[2])
    return any(map(_GATES[LOGIN].fullmatch, names))


def is_stub(text: str) -> bool:
    """Many pages that nobody has written yet look like one wall."""
    return bool(_STUB.search(text))


def address_names(url: str, headline: str) -> bool:
    """A page at /errors/access-denied is about its headline, and not a wall in front of something else."""
    in_address = set(_WORD.findall(_names(url)[-1].lower()))
    return not in_address.isdisjoint(_WORD.findall(headline.lower()))


def _names(url: str) -> list[str]:
    """The folders and the file, without its suffix."""
    names = [name.partition(".")[0] for name in unquote(path_of(url)).split("/")]
    return [name for name in names if name not in ("", "index")] or [""]
