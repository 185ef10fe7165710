"""What the scorecards of titles and key phrases are told of each term, whatever the topic."""

import re
from typing import TYPE_CHECKING

import numpy as np

from sitesummarizer.models.arrays import column_counts
from sitesummarizer.models.scorecard import Signs
from sitesummarizer.models.site.names import pieces_of_name

if TYPE_CHECKING:
    from sitesummarizer.models.phrases.terms import Terms

_LEAST_MERIT = 0.01  # keeps its logarithm finite
_LONGEST_LINK = 40  # characters; a longer link is a headline
_NOT_IN_A_TERM = re.compile(r"[()#:?]|\b\d+\b|(?:\s\S+){4}")  # such a mark, a number, or a fifth word


def term_signs(terms: "Terms") -> Signs:
    """Each has shape (n_terms,)."""
    site = terms.site
    table, mentions, vocabulary = terms.table, terms.mentions, site.corpus.vocabulary
    first_word = table.stream.words[table.example_starts]
    last_word = table.stream.words[table.example_starts + terms.lengths - 1]
    uses = np.bincount(vocabulary.lemma[table.stream.words])
    uses_of_rarer_word = np.minimum(uses[vocabulary.lemma[first_word]], uses[vocabulary.lemma[last_word]])
    is_single, is_english = terms.lengths == 1, site.corpus.grammar.tagger is not None
    short_links = {text.lower() for text in site.graph.anchors if _may_be_a_term(text)}
    return {
        "merit": np.log(np.maximum(terms.merit, _LEAST_MERIT)),
        "English": np.full(table.size, is_english),
        # A single word is seldom kept, unless it is a telling one, a long one or a name.
        "one word": is_single,
        "one word, not English": is_single & (not is_english),
        "one word, how telling": is_single * terms.how_telling * is_english,
        "one word, how long": is_single * np.log(vocabulary.length[last_word]),
        "one word, a name": is_single & terms.is_proper,
        # The words of a person's or a product's name are seldom used apart.
        "words seldom apart": ~is_single * np.minimum(1, mentions.counts / uses_of_rarer_word),
        "piece of a name": mentions.share(mentions.is_piece_of_a_name),
        "piece of the site's name": terms.is_any_of(pieces_of_name(site.name)),
        "broad subject": terms.is_heading,
        "menu entry or category": terms.is_label,
        "text of a link": terms.is_any_of(short_links),
        "in headings": mentions.share(mentions.in_heading),
        "mentions a page": np.log(mentions.counts / np.maximum(1, column_counts(terms.aboutness))),
    }


def _may_be_a_term(text: str) -> bool:
    return len(text) <= _LONGEST_LINK and not _NOT_IN_A_TERM.search(text)
