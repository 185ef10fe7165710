"""Word lists that belong to no one language: given names, and the Latin of placeholder text."""

from sitesummarizer.models.language.profile import Language, words
from sitesummarizer.models.language.profiles import with_english

# The commonest of the languages in the Latin alphabet.
# Those that are also plain words or places, such as Mark, Rose and Victoria, are left out.
GIVEN_NAMES = words(
    """aaron abdul abigail adam adrian ahmed aidan aisha alan albert alberto albrecht alejandro alex alexander
    alexandra alexandre alexis alfonso alfred ali alice alicia alison allan allie allison alyssa amanda amelia amir
    amy ana anders andre andrea andreas andrew andrés andy angela angelika anita anja ann anna anne annette annie
    anthony antje antoine antonio arnaud arthur ashley audrey axel barbara barry becky ben benjamin bernard bernd
    beth betty bianca birgit bob bobby bonnie brad bradley brandon brenda brent brett brian brianna bridget brittany
    bruce bruno bryan caitlin caleb cameron camille carl carla carlos carmen carol caroline carolyn carrie catherine
    cathy cecilia charles charlie chelsea cheryl chloe chris christina christine christoph christophe christopher
    cindy claire clara claudia claudio cody colin colleen connie connor courtney craig cristina curtis cynthia
    damian dan dana daniel daniela danielle danny darren dave david davide debbie deborah deepak denise dennis derek
    diana diane diego dieter dirk dmitri dominic dominik dominique donald donna dorothy doug douglas duncan dustin
    dylan eddie eduardo edward edwin eileen elaine eleanor elena elisa elisabeth elise elizabeth ella ellen elliot
    emily emma emmanuel enrique eric erica erik erin ernest esther ethan eugene eva evan evelyn fabian fabio fatima
    federico felix fernando fiona florian frances francesca francesco francis francisco franz françois fred
    frederick frédéric gabriel gareth gary gavin geoff geoffrey georg george gerald gerard gerhard gina giovanni
    giulia giuseppe glenn gloria gordon graham greg gregory guillaume gustavo hannah hans harold harry harvey hassan
    heather heidi heinz helen helmut henri henry herbert holly howard hugh hugo hussein ian ibrahim igor ingrid
    irene isaac isabel isabella isabelle ivan jack jackie jacob jacqueline jacques jake james jamie jan jane janet
    janice jared jasmine jason javier jean jeff jeffrey jen jenna jennifer jenny jens jeremy jerome jerry jess jesse
    jessica jill jim jimmy joachim joan joanna joanne joe joel johann johanna johannes john johnny jon jonas
    jonathan jorge jose josef joseph josephine josh joshua josé joyce joão juan judith judy julia julian juliana
    julie julien justin jörg jürgen karen karin karl kate katherine kathleen kathryn kathy katie katrin kayla keith
    kelly kelsey ken kenneth kerry kevin kim kimberly klaus kristen kristin kurt kyle larry lars laura lauren
    laurent laurie lawrence leah leo leonard leonardo leslie liam linda lindsay lindsey lisa liz lorenzo lori louis
    louise luca lucas lucia lucy luigi luis lukas luke lydia lynn madeleine maggie malcolm manfred manuel marc
    marcel marcelo marcia marco marcus margaret maria marian marianne marie marilyn mario marion markus marta martha
    martin martina mary matt matteo matthew matthias maureen maurice maxi maximilian megan melanie melissa meredith
    michael michaela michel michele michelle miguel mike mikhail mitch mitchell mohamed mohammed molly monica monika
    moritz muhammad nadia nancy naomi natalia natalie natasha nathan neil nicholas nick nicolas nicole nigel nina
    noah norman olga oliver olivia olivier omar oscar pablo pamela paolo pascal patricia patrick paul paula pedro
    pete peter petra phil philip philipp philippe phillip pierre priya rachel rafael rahul raj rajesh ralf ralph
    randy ravi raymond rebecca renee ricardo richard rick rita rob robert roberto rodney roger roland ron ronald
    ross roy rudolf russell ruth ryan sabine sally sam samantha samuel sandra sanjay sara sarah scott sean sebastian
    sergei sergio seth shane shannon sharon shawn sheila shirley silvia simon sofia sonia sophia sophie spencer
    stacey stacy stanley stefan stefano stephanie stephen steve steven stuart stéphane sue susan susanne suzanne
    sven sylvia tanya tara ted teresa terry theresa thierry thomas tiffany tim timo timothy tina tobias toby todd
    tom tony tracy travis trevor tyler ulrich ursula uwe valerie vanessa veronica vicki victor vijay vincent
    vladimir walter warren wayne wendy werner william wolfgang xavier yvonne zach zachary zoe"""
)

# Generators shuffle the printers' Latin, so it is known by its words. Those of living languages are left out.
_LATIN = words(
    """accumsan accusam accusantium adipisci adipiscing adipisicing aenean aliqua aliquam aliquet aliquip aliquyam amet
    aperiam arcu augue aute bibendum blandit cillum commodo condimentum congue consectetuer consectetur consequat
    consequuntur consetetur convallis cupidatat curabitur dapibus deserunt diam dictum dignissim dolor dolore dolorem
    doloremque donec duis efficitur egestas eget eirmod eiusmod eleifend elementum elit elitr enim erat esse etiam
    euismod excepteur exercitation facilisis faucibus felis fermentum feugiat finibus fringilla fugiat fusce gravida
    gubergren hendrerit iaculis imperdiet incididunt interdum invidunt ipsum irure kasd labore laboris laborum lacinia
    lacus laoreet lectus ligula lobortis lorem luctus maecenas magna malesuada mattis mauris metus mollis mollit morbi
    nec neque nibh nisi nisl nonumy nostrud nullam nunc occaecat odit officia omnis orci ornare pariatur pellentesque
    perspiciatis pharetra phasellus placerat porttitor posuere praesent pretium proident proin pulvinar purus quam quia
    quis quisque rebum reprehenderit rhoncus risus rutrum sadipscing sagittis sapien scelerisque sed semper sodales
    sollicitudin suscipit suspendisse takimata tellus tempor tempus tincidunt tortor tristique turpis ullamco
    ullamcorper ultrices ultricies urna ut varius vehicula velit venenatis veniam vestibulum vitae vivamus viverra
    voluptas voluptate voluptatem voluptua volutpat vulputate"""
)
_LATIN_SHARE = 0.3  # of a paragraph's words


def is_full_name(text: str) -> bool:
    parts = text.split()
    return 2 <= len(parts) <= 3 and all(part[0].isupper() for part in parts) and parts[0].lower() in GIVEN_NAMES


def is_placeholder(language: Language, paragraph: str) -> bool:
    """Whether a theme came with it, and the site's owner never replaced it."""
    if any(phrase in paragraph for each in with_english(language) for phrase in each.placeholders):
        return True
    tokens = paragraph.split()
    if _LATIN.isdisjoint(tokens):  # as nearly all are
        return False
    latin = sum(token.lower().strip(".,;") in _LATIN for token in tokens)
    return latin > 1 and latin >= _LATIN_SHARE * len(tokens)
