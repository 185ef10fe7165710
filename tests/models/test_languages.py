"""Words, sentences and tags."""

import pytest

from sitesummarizer.models.language.corpus import Corpus, Stream
from sitesummarizer.models.language.tags import TAGS
from tests.support.offline import summarize


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("They need a run in the park.", "run", "NN"),
        ("They can book it.", "book", "VB"),
        ("They book rooms.", "book", "VBP"),
        ("It books rooms.", "books", "VBZ"),
        ("They sell the dried fruit.", "dried", "JJ"),
        ("They saw the opening.", "opening", "NN"),
        ("Water is wet.", "Water", "NN"),
    ],
)
def test_context_settles_a_words_tag(text, word, tag):
    corpus = Corpus("en")
    stream = Stream(corpus, corpus.add([text]))
    assert {corpus.vocabulary.words[w]: TAGS[t] for w, t in zip(stream.words, stream.tags, strict=True)}[word] == tag


@pytest.mark.parametrize(
    ("language", "sentences", "word"),
    [
        (
            "hi",
            ["किसान हर साल अपने खेतों में गेहूँ और चावल की खेती करते हैं।", "गाँव के किसान सुबह जल्दी उठकर बाज़ार में सब्ज़ियाँ बेचने जाते हैं।"],
            "किसान",
        ),
        (
            "bn",
            ["কৃষক প্রতি বছর তাদের জমিতে ধান এবং গম চাষ করে থাকেন।", "গ্রামের একজন কৃষক সকালে উঠে বাজারে সবজি বিক্রি করতে যান।"],
            "কৃষক",
        ),
        (
            "ur",
            [
                "کسان ہر سال اپنے کھیتوں میں گندم اور چاول کاشت کرتے ہیں۔",
                "گاؤں کے کسان صبح سویرے بازار میں سبزیاں بیچنے جاتے ہیں۔",
            ],
            "کسان",
        ),
        (
            "hy",
            [
                "Գյուղացին ամեն տարի իր դաշտում ցորեն և գարի է աճեցնում։",
                "Գյուղացին առավոտյան շուկա է գնում և թարմ բանջարեղեն վաճառում։",
            ],
            "Գյուղացին",
        ),
        ("th", ["เกษตรกรในหมู่บ้านปลูกข้าวและผักทุกปีเพื่อขายในตลาด", "โรงเรียนสอนให้เกษตรกรใช้น้ำอย่างประหยัดในฤดูร้อน"], "เกษตรกร"),
        (
            "de",
            [
                "Die Kirche stammt aus dem 13. Jahrhundert und steht am Markt.",
                "Die Kirche öffnet am 3. Mai für alle Gäste der Stadt.",
            ],
            "Kirche",
        ),
    ],
)
def test_whole_sentences_and_words_in_any_script(language, sentences, word):
    summary = summarize({"/": f"<p>{' '.join(sentences)}</p>"}, language=language)
    assert {sentence.text for sentence in summary.topics[0].key_sentences} == set(sentences)
    assert word in [phrase.text for phrase in summary.overview.key_words]


def test_a_year_may_end_a_german_sentence():
    text = "Die Kirche brannte im Jahr 1631. Sie steht noch."
    assert Corpus("de").grammar.sentences(text) == ["Die Kirche brannte im Jahr 1631.", "Sie steht noch."]


def test_an_endless_word_is_no_phrase():
    summary = summarize({"/": f"<p>The tent pole holds the tent up in a wind. {'a-' * 24_000}a</p>"})
    assert max(len(phrase.text) for phrase in summary.topics[0].key_phrases) < 20
