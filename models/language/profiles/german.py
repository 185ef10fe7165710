"""German."""

from sitesummarizer.models.language.profile import Language, phrases, words

GERMAN = Language(
    code="de",
    connectors=words("der des"),
    adjective_ending=r"(?:isch|lich|ig|al|ell|iv|bar|är|frei)e[mnrs]?",
    capitalizes_nouns=True,
    inflects_nouns=True,
    compound_length=16,
    # An ordinal is written with a full stop: "aus dem 13. Jahrhundert".
    unfinished_sentence=r"(?i:\b(?:z\.\s?B|bzw|ca|Nr|(?:de[mnrs]|die|das|am|im|vom|zum|zur|bis|ab|und|\w*eine?[mnrs]?)\s\d{1,3}))\.",
    empty_heads=words(
        """abschnitt art beispiel ende fall informationen jahr jahre jahren kapitel mal tag tage teil uhr woche zeit"""
    ),
    vague_nouns=words("arbeit bereich datei frage fragen leute menschen möglichkeit rahmen seite thema themen weg"),
    person_titles=words("herr herrn frau dr prof"),
    speech_verbs=words("sagt sagte erklärt erklärte"),
    dependent_openers=words(
        """er sie es dies diese dieser dieses diesen diesem dabei daher damit dann danach darum dazu deshalb deswegen
        doch jedoch aber und oder auch außerdem allerdings hier so somit trotzdem dennoch zudem schließlich
        andererseits dafür dadurch darüber seine ihre beide nun jetzt andere solche erstere letztere lassen denn"""
    ),
    dependent_opening=r"zum\sbeispiel|wie\s(?:schon|bereits|oben)|(?:in|mit|aus|bei)\sdiese[mnr]",
    pointers=words(
        """oben unten folgende folgenden folgendes hier dies diese dieser dieses diesen diesem daher jedoch deshalb
        auch"""
    ),
    personal=words("ich mein meine meinen mir mich"),
    first_person=words("wir unser unsere"),
    dated=words("heute gestern morgen jetzt montag dienstag mittwoch donnerstag freitag samstag sonntag uhr"),
    months=words("januar februar märz april mai juni juli august september oktober november dezember"),
    defining=words("ist sind bietet bieten ermöglicht beschreibt enthält stellt erlaubt dient"),
    copulas=words("ist sind"),
    articles=words("ein eine einer der die das"),
    indefinite_articles=words("ein eine"),
    negations=words("nicht kein keine"),
    notices=phrases("verwendet cookies, alle rechte vorbehalten, weiterlesen, hier klicken, weitere informationen"),
    placeholders=phrases(
        """Dies ist eine Beispiel-Seite, Dies ist eine Beispielseite, Dies ist dein erster Beitrag,
        hinter den Wortbergen, Ich bin ein Textabschnitt, Dies ist ein Typoblindtext"""
    ),
    home_titles=phrases("startseite, start, willkommen, herzlich willkommen"),
    greeting=r"^(?:herzlich\s)?willkommen\s(?:bei|beim|auf|im)\s+",
    numbering=r"(?:teil|kapitel|anhang)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s",
    list_wording=r"\sarchive?$|^kategorie:\s",
    way_back=r"^zurück\szu[mr]?\s",
    about_titles=r"^(?:über|ueber|uber)\b|wer\swir\ssind|vorwort|leitbild",
    words_for_site=words("buch handbuch seite webseite website blog"),
    kinds_of_owner=words("verein unternehmen firma schule stiftung verband blog magazin agentur initiative projekt"),
    containers=words(
        """aktuell aktuelles alle allgemein allgemeines archiv artikel beiträge kategorie kategorien leistungen
        meldungen nachrichten neuigkeiten presse pressemitteilungen produkte rezepte sonstiges sparten themen
        und unsere"""
    ),
    kind_folders={"news item": "nachrichten", "product": "produkte?"},
    service_titles={
        "legal": r"""impressum|datenschutz\w*|agb|allgemeine\sgeschäftsbedingungen|widerruf\w*|rücktrittsrecht
            |cookie[\s-](?:richtlinie|einstellungen).{0,12}""",
        "login": r"anmelden|warenkorb|kasse|mein\skonto",
        "contact": "kontakt",
        "search": "suche",
        "archive list": "archiv",
    },
)
