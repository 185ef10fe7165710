"""French."""

from sitesummarizer.models.language.profile import ELIDED_OR_WORD, Language, phrases, words

FRENCH = Language(
    code="fr",
    word_pattern=ELIDED_OR_WORD,
    connectors=words("de d' d’ du des"),
    verb_ending=r"ez|era|eront|ifier|iser|issent|ellement|alement|aient|ait|çant|érant|gner",
    unfinished_sentence=r"\b(?:M|MM|Mme|Dr)\.",
    noun_markers=words("un une le la les l' l’ du des au aux"),
    empty_heads=words(
        "an année années ans cas chose choses exemple fin fois heure heures jour jours mois partie temps"
    ),
    vague_nouns=words("article besoin cadre façon gens lieu moment monde page personnes place point projet site suite"),
    person_titles=words("m mme monsieur madame dr"),
    speech_verbs=words("explique déclare"),
    dependent_openers=words(
        """il elle ils elles ce cet cette ces cela ceci ça c' c’ celui celle ceux mais et ou donc ainsi cependant
        toutefois pourtant ensuite enfin puis aussi alors son sa ses leur leurs ici voici néanmoins par"""
    ),
    dependent_opening=r"en\s(?:effet|outre|revanche)|de\splus",
    pointers=words(
        """ci-dessus ci-dessous suivant suivante suivants suivantes ici ce cet cette ces cela donc cependant aussi
        également"""
    ),
    personal=words("je j' j’ mon ma mes moi"),
    first_person=words("nous notre nos"),
    dated=words("aujourd'hui aujourd’hui hier demain lundi mardi mercredi jeudi vendredi samedi dimanche"),
    months=words("janvier février mars avril mai juin juillet août septembre octobre novembre décembre"),
    defining=words("est sont permet offre propose fournit décrit contient présente désigne"),
    copulas=words("est sont sommes"),
    articles=words("un une le la les l' l’"),
    indefinite_articles=words("un une"),
    negations=words("pas"),
    notices=phrases("des cookies, tous droits réservés, lire la suite, cliquez ici, en savoir plus"),
    placeholders=phrases("Ceci est une page d’exemple, Ceci est votre premier article"),
    home_titles=phrases("accueil, bienvenue, page d'accueil"),
    greeting=r"^bienvenue\s(?:sur|à|chez)\s+",
    numbering=r"(?:partie|chapitre|annexe)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s",
    list_wording=r"^archives\sdes\s|^catégorie\s?:\s",
    way_back=r"^retour\sà\s",
    about_titles=r"[àa]\spropos|qui\ssommes|qui\ssuis|^présentation|préface|avant-propos",
    words_for_site=words("livre site blog"),
    kinds_of_owner=words(
        "association entreprise société école fondation blog magazine agence cabinet collectif projet"
    ),
    containers=words(
        """actualites actualité actualités actus articles autres billets categorie catégorie classé communiqués divers
        et les non nos presse produits recettes ressources tous"""
    ),
    kind_folders={"news item": "actualites", "product": "produits?"},
    service_titles={
        "legal": r"mentions\sl[ée]gales|politique\sde\sconfidentialit[ée]|cgv|cgu|conditions\sgénérales.{0,20}",
        "login": r"connexion|panier|mon\scompte",
        "contact": r"contactez.nous|nous\scontacter",
        "search": "recherche",
        "archive list": r"plan\sdu\ssite",
    },
)
