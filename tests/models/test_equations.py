"""The papers' own examples, and their equations on cases worked out on paper."""

from math import log2, sqrt

import numpy as np
import pytest
from scipy.sparse import csr_array

from sitesummarizer.models.language.corpus import Corpus, Stream
from sitesummarizer.models.papers import grid
from sitesummarizer.models.papers.cnc import c_values, nc_values
from sitesummarizer.models.papers.evaluation import paired_t_test, score_clusters
from sitesummarizer.models.papers.kwd import subtract_terms
from sitesummarizer.models.papers.significance import word_clusters
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.weighting import tf_idf

# Four pages in two classes. The terms: only in the first class; everywhere; on one page of the second.
COUNTS = csr_array(np.array([[3, 1, 0], [1, 1, 0], [0, 1, 2], [0, 1, 0]], np.float32))
CLASSES = np.array([0, 0, 1, 1])


def test_table_9_of_the_2004_paper():
    corpus = Corpus("en")
    sentence = (
        "The Software Engineering Information Repository (SEIR) is a Web-based repository of information on "
        "software engineering practices that lead to improved organizational performance."
    )
    weights = {"information": 0.021, "software engineering": 0.293, "practice": 0.013}
    phrases = [
        KeyPhrase(text, weight, tuple(Stream(corpus, corpus.add([text])).stems[:-1]))
        for text, weight in weights.items()
    ]
    clusters = word_clusters(Stream(corpus, corpus.add([sentence])), phrases, gap=1)
    assert clusters.weight.tolist() == pytest.approx([0.157, 0.109])
    assert clusters.sentence_weight.tolist() == pytest.approx([0.157])
    assert (clusters.distinct_phrases.tolist(), clusters.occurrences.tolist()) == ([3], [5])


def test_a_terms_frequency_is_subtracted_from_its_words():
    assert subtract_terms({(1,): 7805, (2,): 3430, (3,): 9}, {(1, 2): 2492}) == {(1,): 5313, (2,): 938, (3,): 9}


def test_equations_1_and_2():
    weights = tf_idf(csr_array(np.array([[1, 1, 5], [1, 0, 1], [0, 0, 1], [0, 0, 1]], np.float32)))
    assert weights.toarray()[0] == pytest.approx([1 / sqrt(5), 2 / sqrt(5), 0])  # log 2, log 4 and log 1


def test_document_frequency_and_equation_3():
    assert grid.document_frequency(COUNTS).tolist() == [2, 4, 1]
    assert grid.term_variance(COUNTS).tolist() == [10 - 16 / 4, 4 - 16 / 4, 4 - 4 / 4]


def test_equation_4():
    without_it = -(2 / 3 * log2(2 / 3) + 1 / 3 * log2(1 / 3))
    assert grid.information_gain(COUNTS, CLASSES) == pytest.approx([1, 0, 1 - 3 / 4 * without_it])


def test_equation_5():
    assert grid.mutual_information(COUNTS, CLASSES) == pytest.approx([log2(1 / 0.5), 0, log2(0.5 / 0.25)])


def test_equation_6():
    first, third = 0.5 * 4 * (0.5 * 0.5) ** 2 / 0.5**4, 0.5 * 4 * (0.25 * 0.5) ** 2 / (0.25 * 0.75 * 0.25)
    assert grid.chi_square(COUNTS, CLASSES) == pytest.approx([first, 0, third])


def test_c_value_and_nc_value():
    frequencies = {(1, 2, 3, 4): 2, (1, 2, 3): 5, (2, 3): 9, (7, 8): 4}
    assert c_values(frequencies) == pytest.approx([2 * 2, log2(3) * (5 - 2), 9 - (2 + 5) / 2, 4])
    contexts = csr_array(np.array([[3, 1], [2, 0]], np.float32))  # the words weigh 2/2 and 1/2
    assert nc_values(np.array([10.0, 5.0]), contexts) == pytest.approx([8 + 0.2 * 3.5, 4 + 0.2 * 2])


def test_entropy_and_accuracy():
    scores = score_clusters(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 1, 1, 2, 2]))
    assert (scores.clusters, scores.entropy, scores.accuracy) == pytest.approx((2, 4 / 6, 4 / 6))


# Table 4 of the 2008 paper, in ten-thousandths: K-means, then X-means.
ENTROPY = (
    "11112 8396 10502 8910 9587 9469 7716 10240 7863 9247 9947 10732 10223 8415 7768 8671 8886 8298 9630 12316",
    "7468 8578 7873 9596 7730 5581 6094 5844 6070 10141 7589 7789 8131 6545 6314 6419 6452 6425 7116 8484",
)
ACCURACY = (
    "6029 6746 5981 6364 6411 6459 7129 6029 6842 6077 5837 6316 6220 6603 6938 6651 6699 6555 6172 5694",
    "7081 6699 6555 6411 6746 7751 7321 7656 7512 5885 6890 7033 6555 7129 7512 7368 7033 7177 7033 6316",
)


@pytest.mark.parametrize(("columns", "sign"), [(ENTROPY, 1), (ACCURACY, -1)])
def test_table_4_of_the_2008_paper(columns, sign):
    k_means, x_means = ([int(value) / 10_000 for value in column.split()] for column in columns)
    t, p = paired_t_test(k_means, x_means)
    differences = np.subtract(k_means, x_means)
    assert t == pytest.approx(differences.mean() / (differences.std(ddof=1) / sqrt(20)))  # equation 10
    assert sign * t > 2.093
    assert p < 0.05
