"""Whether a name is a person's, by the commonest given names of the languages in the Latin alphabet."""

from sitesummarizer.models.language.profile import words

# Those that are also plain words or places, such as Mark, Rose and Victoria, are left out.
GIVEN_NAMES = words(
    """aaron adam ahmed alan albert alberto alejandro alex alexander alexandra alfred ali alice alicia alison amanda
    amy ana andre andrea andreas andrew andy angela ann anna anne anthony antoine antonio arthur ashley barbara barry
    ben benjamin bernard beth betty bob brad brandon brenda brett brian bruce bruno bryan carl carlos carmen carol
    caroline carolyn catherine charles charlie cheryl chris christina christine christophe christopher claire claudia
    colin craig cynthia dan daniel daniela danielle danny dave david debbie deborah denise dennis derek diana diane
    diego donald donna doug douglas eduardo edward elena elise elizabeth ellen emily emma eric erica erik erin eva
    fatima felix fernando francesco francisco françois fred gabriel gary george gerald giovanni giulia giuseppe glenn
    gordon graham greg gregory hannah hans harold harry heather helen henri henry howard hugo ian isabel isabelle ivan
    jack jacob jacques james jamie jan jane janet jason javier jean jeff jeffrey jennifer jenny jeremy jerry jesse
    jessica jill jim jimmy joan joanna joão joe joel johannes john jon jonas jonathan jorge jose josé joseph josh
    joshua juan judith judy julia julian julie justin karen karl kate katherine kathleen kathy katie keith kelly ken
    kenneth kevin kim kimberly klaus kristin kyle larry laura lauren laurent leo leslie liam linda lisa liz lori louis
    luca lucas lucy luis luke lynn manuel marc marco marcus margaret maria marie mario martha martin mary matt matthew
    matthias megan melissa michael michel michelle miguel mike mohamed mohammed monica nancy natalie nathan neil
    nicholas nick nicolas nicole noah olga oliver olivia olivier pablo pamela paolo patricia patrick paul paula pedro
    peter phil philip philippe pierre priya rachel rafael ralph randy raymond rebecca ricardo richard rick rob robert
    roberto roger ron ronald russell ruth ryan sam samantha samuel sandra sara sarah scott sean sebastian sergio sharon
    sheila simon sophie stefan stephanie stephen steve steven stuart susan suzanne ted teresa terry thomas tim timothy
    tina todd tom tony tracy tyler valerie vincent walter wayne wendy william wolfgang"""
)


def is_full_name(text: str) -> bool:
    parts = text.split()
    return 2 <= len(parts) <= 3 and all(part[0].isupper() for part in parts) and parts[0].lower() in GIVEN_NAMES
