"""An analysis that stays open."""

from dataclasses import asdict

from tests.support.offline import analyse
from tests.support.subjects import posts, with_home


def test_one_analysis_answers_many_questions_as_a_run_for_each_would():
    routes = with_home(posts()[0])
    routes["/copy"] = routes["/posts/n0"]
    analysis = analyse(routes)
    summary = analysis.summary()
    before = asdict(summary)
    for query in ("violin", "tax refund", "lighthouse", "violin"):
        alone = analyse(routes).summary(query=query)
        assert asdict(analysis.about(query)) == asdict(alone)
        assert analysis.answer(query) == alone.answer
        matching = sum(len(topic.pages) for topic in alone.topics)
        assert alone.answer.gist.startswith(f"{matching} of" if matching else "The site says nothing")
    assert asdict(summary) == before
