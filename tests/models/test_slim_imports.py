from tests.support.runs import python


def test_tagging_loads_little_of_nltk_and_leaves_all_of_it_to_others(tmp_path):
    script = """
        import sys
        from sitesummarizer.models.language.tagging import EnglishTagger
        from sitesummarizer.models.language.tags import TAG

        print({"nltk", "nltk.parse", "scipy.stats", "sklearn"} & sys.modules.keys())
        import nltk

        print(nltk.edit_distance("rain", "shine"), nltk.tag.UnigramTagger(model={"a": "DT"}).tag(["a"]))
        print(EnglishTagger().tag_words(["the", "zorbing"]) == [TAG["DT"], TAG["VBG"]])
    """
    done = python(script, tmp_path)
    assert done.stdout == "set()\n3 [('a', 'DT')]\nTrue\n", done.stderr
