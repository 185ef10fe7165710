"""Italian."""

from sitesummarizer.models.language.profile import ELIDED_OR_WORD, Language, phrases, words

ITALIAN = Language(
    code="it",
    word_pattern=ELIDED_OR_WORD,
    connectors=words("di del della dei delle"),
    verb_ending=r"[ae]ndo|mente|iamo|[aei]rsi|ò|erà|eranno|avano",
    noun_markers=words("un una uno il lo la i gli le l' l’ del della dei delle al alla nel nella"),
    empty_heads=words("anni anno caso cosa cose esempio fine giorni giorno mese ore parte settimana tempo volta volte"),
    vague_nouns=words("articolo fatto modo momento mondo pagina persone punto sito tipo"),
    dependent_openers=words(
        """lui lei loro esso essa questo questa questi queste quello quella ciò ma e o anche inoltre quindi però poi
        infatti tuttavia infine invece ecco qui"""
    ),
    dependent_opening=r"(?:ad|per)\sesempio|per\squesto",
    pointers=words("sopra sotto seguente seguenti qui questo questa questi queste anche però quindi"),
    personal=words("io mio mia miei mi ho"),
    first_person=words("siamo nostro nostra"),
    dated=words("oggi ieri domani lunedì martedì mercoledì giovedì venerdì sabato domenica"),
    months=words("gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"),
    defining=words("è sono permette offre fornisce descrive contiene presenta"),
    copulas=words("è sono siamo"),
    articles=words("un una uno un' il lo la i gli le l' l’"),
    indefinite_articles=words("un una uno un' un’"),
    negations=words("non"),
    notices=phrases("utilizza cookie, utilizza i cookie, diritti riservati, leggi tutto, clicca qui"),
    placeholders=phrases("Questa è una pagina di esempio, Questo è il tuo primo articolo"),
    home_titles=phrases("benvenuti, pagina iniziale"),
    greeting=r"^benvenut[io]\s(?:su|in|a)\s+",
    numbering=r"(?:parte|capitolo|appendice)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s",
    list_wording=r"\sarchivi$|^categoria:\s",
    about_titles=r"chi\s(?:siamo|sono)|prefazione",
    words_for_site=words("libro sito blog"),
    kinds_of_owner=words("associazione azienda società scuola fondazione blog rivista agenzia studio progetto"),
    containers=words("altro archivio articoli categoria e notizie novità prodotti ricette risorse senza servizi varie"),
    service_titles={"legal": r"note\slegali", "login": "accedi|carrello", "contact": "contatti", "search": "cerca"},
)
