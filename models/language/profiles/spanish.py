"""Spanish."""

from sitesummarizer.models.language.profile import Language, phrases, words

SPANISH = Language(
    code="es",
    connectors=words("de del"),
    verb_ending=r"[ae]ndo|mente|[aei]rá|[aei]rán|[aei]rse|izar|car|amos|emos|ó|aron|ieron|aban?|[aei]rían",
    noun_markers=words("un una el la los las del al"),
    empty_heads=words(
        "año años caso cosa cosas día días ejemplo fin hora horas mes meses parte semana tiempo veces vez"
    ),
    vague_nouns=words(
        "archivo artículo forma gente hecho lado lugar manera momento mundo página personas resto tema tipo verdad"
    ),
    person_titles=words("sr sra don doña dr"),
    speech_verbs=words("dijo explicó afirmó"),
    dependent_openers=words(
        """él ella ellos ellas este esta estos estas esto eso ese esa esos esas pero y o también además así entonces
        luego sin finalmente su sus aquí ambos otro otra otros dicho dicha pues"""
    ),
    dependent_opening=r"por\s(?:ejemplo|eso|tanto|otr[oa]|su\sparte|cierto)|en\scambio",
    pointers=words(
        """arriba abajo siguiente siguientes anterior aquí este esta estos estas esto eso también embargo dicho
        dicha"""
    ),
    personal=words("yo mi mis me he tengo creo sé voy estoy acabo puedo quiero espero"),
    first_person=words("somos nuestro nuestra"),
    dated=words("hoy ayer mañana ahora lunes martes miércoles jueves viernes sábado domingo"),
    months=words("enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"),
    defining=words("es son permite ofrece proporciona provee describe contiene presenta"),
    copulas=words("es son somos"),
    articles=words("un una el la los las"),
    indefinite_articles=words("un una"),
    negations=words("no"),
    notices=phrases("utiliza cookies, derechos reservados, leer más, haz clic, más información"),
    placeholders=phrases("Esta es una página de ejemplo, Esta es tu primera entrada"),
    home_titles=phrases("inicio, portada, bienvenidos"),
    greeting=r"^bienvenid[oa]s?\sal?\s+",
    numbering=r"(?:parte|capítulo|apéndice)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s",
    list_wording=r"\sarchivos?$|^categoría:\s",
    way_back=r"^volver\sa\s",
    about_titles=r"^acerca|qui[ée]nes\ssomos|^sobre\s(?:nosotros|m[ií]|el\sblog)|^nosotros|prefacio|prólogo",
    words_for_site=words("libro sitio web blog"),
    kinds_of_owner=words("asociación empresa escuela fundación blog revista agencia organización proyecto tienda"),
    containers=words(
        """actualidad archivo artículos categoria categoría destacados entradas noticia noticias novedades ofertas
        otros prensa productos recetas recursos servicios sin todas todos varios y"""
    ),
    kind_folders={"news item": "noticias", "product": "productos?"},
    service_titles={
        "legal": r"aviso\slegal|pol[ií]tica\sde\s(?:privacidad|cookies)|términos\sy\scondiciones",
        "login": r"iniciar\ssesión|carrito|mi\scuenta|finalizar\scompra",
        "contact": "contacto|contactar",
        "search": "buscar",
        "archive list": r"archivos?|mapa\sdel\ssitio",
    },
)
