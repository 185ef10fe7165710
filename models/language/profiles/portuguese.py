"""Portuguese."""

from sitesummarizer.models.language.profile import Language, phrases, words

PORTUGUESE = Language(
    code="pt",
    connectors=words("de do da dos das"),
    verb_ending=r"[aei]ndo|mente|[aei]rá|[aei]rão|izar|amos|emos|ou|aram|eram|avam?|-se",
    noun_markers=words("um uma o a os as do da dos das no na ao"),
    empty_heads=words(
        "ano anos caso coisa coisas dia dias exemplo fim hora horas mês meses parte semana tempo vez vezes"
    ),
    vague_nouns=words(
        "marca empresa artigo forma gente lado lugar maneira momento mundo página pessoas site tema tipo"
    ),
    person_titles=words("sr sra dr dra prof"),
    speech_verbs=words("disse afirmou explica"),
    dependent_openers=words(
        """ele ela eles elas este esta estes estas isto isso esse essa esses essas mas e ou também além assim então
        porém depois seu sua seus suas aqui outro outra outros contudo portanto"""
    ),
    dependent_opening=r"por\s(?:exemplo|isso|outro)|no\sentanto",
    pointers=words("acima abaixo seguinte seguintes aqui este esta estes estas esse essa isso isto também"),
    personal=words("eu meu minha meus me"),
    first_person=words("somos nosso nossa"),
    dated=words(
        "hoje ontem amanhã agora segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo"
    ),
    months=words("janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"),
    defining=words("é são permite oferece fornece descreve contém apresenta"),
    copulas=words("é são somos"),
    articles=words("um uma o a os as"),
    indefinite_articles=words("um uma"),
    negations=words("não"),
    notices=phrases("utiliza cookies, usa cookies, direitos reservados, leia mais, clique aqui, saiba mais"),
    placeholders=phrases("Esta é uma página de exemplo, Esse é o seu primeiro post"),
    home_titles=phrases("início, página inicial, bem-vindo"),
    greeting=r"^bem-vind[oa]s?\s(?:ao?|à)\s+",
    numbering=r"(?:parte|capítulo|apêndice)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s",
    list_wording=r"^arquivos\s|^categoria:\s",
    about_titles=r"^sobre\b|quem\ssomos|prefácio",
    words_for_site=words("livro site blog"),
    kinds_of_owner=words("associação empresa escola fundação blog revista agência organização projeto loja"),
    containers=words(
        """arquivo artigos categoria destaques e geral lançamentos loja noticias notícia notícias novidades ofertas
        outros produto produtos promoções receitas recursos sem serviços"""
    ),
    kind_folders={"product": "produtos?"},
    service_titles={
        "legal": r"pol[ií]tica\sde\s(?:privacidade|cookies)|termos\sde\suso",
        "login": "entrar|carrinho",
        "contact": r"contac?tos?|fale\sconosco",
        "search": "busca|pesquisar",
    },
)
