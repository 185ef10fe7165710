"""All that is known of one language. `profiles` has a module for each; any other gets the defaults here."""

from dataclasses import dataclass, field

Words = frozenset[str]
NEVER = "(?!)"  # a pattern that matches nothing
LETTER = r"[\w\u200c\u200d]"  # in the `regex` library, \w takes in every script's vowel signs
_INITIALS = r"(?:\p{Lu}\.){2,}+(?!\w)"  # "U.S." keeps its last full stop
WORD = rf"{_INITIALS}|{LETTER}++(?:[-'’./]{LETTER}++)*+(?:\+\+)?"
ELIDED_OR_WORD = rf"(?i:[cdjlmnst]|qu|[a-z]{{1,4}}ll|un)['’]|{WORD}"  # l', qu' and dell' are words of their own


def words(text: str) -> Words:
    return frozenset(text.split())


def phrases(text: str) -> Words:
    """They are separated by commas."""
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """Words are in small letters. A field of type str is a regular expression."""

    code: str

    # Cutting text into words, and telling nouns from the rest.
    word_pattern: str = WORD
    segmenter: str = ""  # jieba or icu, where it takes a dictionary to find the words
    is_unspaced: bool = False
    has_full_stops: bool = True
    function_words: Words = frozenset()  # empty: those of the stopwords-iso collection
    function_pattern: str = NEVER
    connectors: Words = frozenset()  # they stand inside a noun phrase: "Office of Sustainability"
    verb_ending: str = NEVER
    adjective_ending: str = NEVER
    capitalizes_nouns: bool = False
    noun_markers: Words = frozenset()  # a word that never follows one of these is no noun
    inflects_nouns: bool = False
    compound_length: int = 0  # a word of this many letters is a phrase written as one
    unfinished_sentence: str = NEVER  # the end of a piece that only looks like a sentence's end

    # Words that make a phrase say nothing about its subject.
    empty_modifiers: Words = frozenset()  # a phrase starts after these: a "following table" is just a table
    empty_heads: Words = frozenset()  # no phrase is one of these, or ends in one
    vague_nouns: Words = frozenset()  # fine in a longer phrase, too vague alone
    headings: Words = frozenset()  # broad subjects, of the kind that editors name sections by
    conjunction: str = ""  # it joins two subjects in one name
    person_titles: Words = frozenset()  # they stand before a person's name
    speech_verbs: Words = frozenset()  # they stand beside one
    byline_words: Words = frozenset()  # they stand before an author's name

    # Whether a sentence stands alone, lasts, and says what something is.
    dependent_openers: Words = frozenset()  # a sentence that opens with one needs the sentence before it
    dependent_opening: str = NEVER  # the same, for openings of several words
    pointers: Words = frozenset()  # anywhere in a sentence, these point at something around it
    pronouns: Words = frozenset()  # before any noun, these stand for something said earlier
    personal: Words = frozenset()  # the writer speaks of themselves
    first_person: Words = frozenset()  # an owner speaks of themselves with these
    dated: Words = frozenset()  # they tie a sentence to the day that it was written
    months: Words = frozenset()
    defining: Words = frozenset()  # verbs of being and offering
    copulas: Words = frozenset()
    past_copulas: Words = frozenset()  # a site that has closed says what it was
    copula_comes_last: bool = False
    articles: Words = frozenset()
    indefinite_articles: Words = frozenset()
    negations: Words = frozenset()
    notices: Words = frozenset()  # a sentence that holds one is small print, or a call to click
    reference: str = NEVER  # to a copyright, or to a numbered section or table
    quantity: str = NEVER  # at the start of a recipe's ingredient
    sentence_openers: Words = frozenset()  # as written; in mid-sentence, one shows that a heading ran into the text
    self_description: str = NEVER  # an opening that is clear beside its page's title: "This chapter"
    referral: str = NEVER  # an opening that only sends the reader elsewhere
    needs_its_list: str = NEVER  # a sentence that ends in a colon, and says nothing without what follows
    asks_for_scripts: str = NEVER
    placeholders: Words = frozenset()  # as written; a paragraph that holds one came with the theme

    # What sites call their parts.
    home_titles: Words = frozenset()
    greeting: str = NEVER  # around a site's name: "Welcome to"
    numbering: str = NEVER  # before a title: "Chapter 3."
    list_wording: str = NEVER  # around the name of a category, in the title of its list
    filtered_list: str = NEVER  # in the title of a part of a list
    paging: str = NEVER  # a link to the previous or the next page
    before_site_name: str = NEVER  # in a title: "Homework at Hartford School"
    way_back: str = NEVER  # before that name in a link: "Back to"
    post_details: str = NEVER  # a line that says who wrote a post, or how many replied
    about_titles: str = NEVER
    words_for_site: Words = frozenset()
    words_for_people: Words = frozenset()  # a folder of this name holds a page on each of them
    kinds_of_place: Words = frozenset()  # many an owner is named after one
    kinds_of_owner: Words = frozenset()  # what a site may say that it is
    containers: Words = frozenset()  # a section whose name has only these holds a kind of page, not a subject
    kind_folders: dict[str, str] = field(default_factory=dict)  # kind of page -> pattern for its folder
    service_titles: dict[str, str] = field(default_factory=dict)  # reason -> pattern
