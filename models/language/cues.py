"""Words that show whether a sentence stands alone and whether it says what something is, by language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cues:
    """Each is a list of words separated by spaces."""

    leaning_openers: str = ""  # a sentence that opens with one needs the sentence before it
    pointers: str = ""  # anywhere in a sentence, these point at something around it
    defining: str = ""  # verbs of being and offering
    articles: str = ""
    negations: str = ""


CUES = {
    "en": Cues(
        leaning_openers="he she they it it's it’s its his her their them this that that's that’s these those such "
        "here here's here’s however also therefore thus hence otherwise but and or so then yet "
        "instead besides moreover furthermore additionally similarly likewise conversely "
        "consequently finally next first second third lastly again now still meanwhile "
        "nevertheless nonetheless alternatively rather indeed both either neither another other "
        "others note see which afterwards later once yes no okay well unfortunately fortunately "
        "accordingly specifically particularly notably currently previously originally further "
        "let's let’s let suppose return returns today until below above following",
        pointers="above below following here these those this aforementioned latter former previous "
        "preceding also however therefore too instead said says added he she his her him today "
        "tomorrow yesterday now",
        defining="is are provides provide offers offer allows allow lets enables describes explains covers "
        "contains defines implements supports helps help introduces discusses documents presents "
        "serves sells makes manages specializes",
        articles="a an the",
        negations="not no isn't isn’t",
    ),
    "de": Cues(
        leaning_openers="er sie es dies diese dieser dieses diesen diesem dabei daher damit dann danach darum "
        "dazu deshalb deswegen doch jedoch aber und oder auch außerdem allerdings hier so somit "
        "trotzdem dennoch zudem schließlich andererseits dafür dadurch darüber seine ihre beide "
        "nun jetzt andere solche erstere letztere lassen",
        pointers="oben unten folgende folgenden folgendes hier dies diese dieser dieses diesen diesem "
        "daher jedoch deshalb auch",
        defining="ist sind bietet ermöglicht beschreibt enthält stellt erlaubt dient",
        articles="ein eine einer der die das",
        negations="nicht kein keine",
    ),
    "fr": Cues(
        leaning_openers="il elle ils elles ce cet cette ces cela ceci ça c' c’ celui celle ceux mais et ou donc "
        "ainsi cependant toutefois pourtant ensuite enfin puis aussi alors son sa ses leur leurs "
        "ici voici néanmoins par",
        pointers="ci-dessus ci-dessous suivant suivante suivants suivantes ici ce cet cette ces cela donc "
        "cependant aussi également",
        defining="est sont permet offre propose fournit décrit contient présente désigne",
        articles="un une le la les l' l’",
        negations="pas",
    ),
    "es": Cues(
        leaning_openers="él ella ellos ellas este esta estos estas esto eso ese esa esos esas pero y o también "
        "además así entonces luego sin finalmente su sus aquí ambos otro otra otros dicho dicha",
        pointers="arriba abajo siguiente siguientes anterior aquí este esta estos estas esto eso también "
        "embargo dicho dicha",
        defining="es son permite ofrece proporciona provee describe contiene presenta",
        articles="un una el la los las",
        negations="no",
    ),
    "ru": Cues(
        leaning_openers="он она оно они это этот эта эти этого такой такие такая но и а или однако также поэтому "
        "тогда затем кроме его её их здесь таким тем наконец например",
        pointers="выше ниже следующий следующие следующем здесь этот эта эти этого этом этой этих также однако поэтому",
        defining="— является представляет позволяет предоставляет содержит описывает предлагает",
        negations="не",
    ),
    "ja": Cues(
        leaning_openers="これ それ この その しかし また そして さらに ただし なお つまり したがって "
        "そこで ここ たとえば このため 一方 次 彼",
        pointers="以下 上記 下記 前述 後述",
        defining="は とは",
    ),
    "zh": Cues(
        leaning_openers="它 他 她 这 那 其 此 该 但 然而 因此 所以 而 另外 此外 然后 不过 同样 例如 最后",
        pointers="以下 上述 下面 上面 如下 这些 这个 这种",
        defining="是 提供 允许 包含 介绍 用于",
        articles="一个 一种 一套 一款",
    ),
}
