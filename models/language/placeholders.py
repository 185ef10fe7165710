"""Text that a theme comes with, and that the site's owner never replaced."""

from sitesummarizer.models.language.profile import Language, words
from sitesummarizer.models.language.profiles import with_english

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


def is_placeholder(language: Language, paragraph: str) -> bool:
    if any(phrase in paragraph for each in with_english(language) for phrase in each.placeholders):
        return True
    tokens = paragraph.split()
    if _LATIN.isdisjoint(tokens):  # as nearly all are
        return False
    latin = sum(token.lower().strip(".,;") in _LATIN for token in tokens)
    return latin > 1 and latin >= _LATIN_SHARE * len(tokens)
