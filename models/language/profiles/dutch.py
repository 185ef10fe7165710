"""Dutch."""

from sitesummarizer.models.language.profile import Language, phrases, words

DUTCH = Language(
    code="nl",
    compound_length=16,
    noun_markers=words("de het een"),
    empty_heads=words("dag dagen deel geval jaar jaren keer tijd uur voorbeeld week"),
    dependent_openers=words(
        "hij zij ze dit dat deze die maar en of ook daarom daarna daarnaast dus toch echter hier zijn haar hun zo"
    ),
    pointers=words("hierboven hieronder volgende hier dit deze ook echter dus"),
    personal=words("ik mijn mij me"),
    first_person=words("wij we onze ons"),
    dated=words("vandaag gisteren morgen nu maandag dinsdag woensdag donderdag vrijdag zaterdag zondag"),
    months=words("januari februari maart april mei juni juli augustus september oktober november december"),
    defining=words("is zijn biedt bevat beschrijft helpt"),
    copulas=words("is zijn"),
    articles=words("de het een"),
    indefinite_articles=words("een"),
    negations=words("niet geen"),
    notices=phrases("gebruikt cookies, rechten voorbehouden, lees meer, klik hier"),
    placeholders=phrases("Dit is een voorbeeldpagina, Dit is je eerste bericht"),
    home_titles=phrases("welkom, startpagina"),
    greeting=r"^welkom\s(?:bij|op)\s+",
    list_wording=r"\sarchieven$",
    about_titles=r"^over\b|wie\szijn",
    kinds_of_owner=words("vereniging bedrijf stichting school blog organisatie"),
    containers=words("actueel algemeen archief artikelen berichten categorie diensten nieuws overig producten"),
    service_titles={
        "legal": r"privacybeleid|algemene\svoorwaarden",
        "login": "inloggen|winkelwagen",
        "search": "zoeken",
    },
)
