"""`llm` and `edit` through each way in, against a loopback endpoint."""

import json
import signal
import subprocess

import jsonschema
import pytest

from sitesummarizer import PartialSummaryError, Summary, summarize
from tests.support.editor import LEAD, TITLES, api_error, completion, groups_in, model, prompt_in, reply_to
from tests.support.runs import COMMAND, ROOT, environment
from tests.support.sites import SUBJECTS, shop
from tests.support.web import Reply, wait_until

KEY = "sk-very-secret-key"


@pytest.fixture
def site(serve):
    return serve(shop(6)[0])


@pytest.fixture
def endpoint(serve):
    def start(answer=model):
        server = serve({"/v1/chat/completions": answer})
        server.variables = {"OPENAI_BASE_URL": server.url + "v1", "OPENAI_API_KEY": KEY}
        server.env = environment(**server.variables)
        return server

    return start


def titles(file):
    return {topic.title for topic in Summary.load(file).topics}


def test_every_output_has_the_models_words_and_none_has_the_key(site, endpoint, command, tmp_path):
    server, names = endpoint(), ("s.json", "s.html", "s.md", "llms.txt", "s.warc")
    done = command(site.url, "--llm", "quill", "-L", "DEBUG", *(f"-o{name}" for name in names), env=server.env)
    assert done.returncode == 0, done.stderr
    summary, (visit,) = Summary.load(tmp_path / "s.json"), server.visits
    assert (titles(tmp_path / "s.json"), summary.edited_by) == (set(TITLES.values()), "quill")
    assert {name.lower(): value for name, value in visit.headers.items()}["authorization"] == f"Bearer {KEY}"
    assert summary.tokens_used == len(prompt_in(visit)) // 4 + 100
    assert f"quill used {summary.tokens_used:,} tokens" in done.stderr
    for text in (done.stderr, *((tmp_path / name).read_text(errors="replace") for name in names)):
        assert (LEAD in text, KEY in text) == (True, False)
    schema = json.loads((ROOT / "docs/summary.schema.json").read_bytes())
    jsonschema.validate(json.loads((tmp_path / "s.json").read_bytes()), schema)


def test_nothing_is_sent_without_llm_and_no_argument_names_the_endpoint(site, endpoint, crawl):
    server = endpoint()
    assert crawl(site.url, env=server.env).summary["edited_by"] is None
    assert "OPENAI_BASE_URL gives" in crawl(site.url, llm=server.url, env=server.env).error
    assert server.visits == []


def test_scrapy_python_and_batch(site, endpoint, crawl, command, tmp_path):
    server = endpoint()
    assert crawl(site.url, llm="quill", env=server.env).summary["lead"]["text"] == LEAD
    summary = summarize(site.url, llm="quill", llm_language="de", query="espresso", settings=server.variables)
    assert (summary.edited_in, summary.topics[0].title) == ("de", "Coffee making")
    assert "whose code is de" in prompt_in(server.visits[-1])
    (tmp_path / "sites.txt").write_text(site.url)
    assert command("batch", "sites.txt", "-o", "out", "--llm", "quill", env=server.env).returncode == 0
    assert LEAD in (tmp_path / "out/index.html").read_text()


def test_a_pasted_reply_is_applied_to_the_saved_crawl(site, serve, command, tmp_path):
    command(site.url, "-o", "site.warc.gz", "-o", "site.brief.txt")
    reply = json.dumps(reply_to((tmp_path / "site.brief.txt").read_text()), indent=2)
    (tmp_path / "reply.json").write_text(f"Here you are:\r\n```json\r\n{reply}\r\n```", "utf-8-sig")
    assert command("site.warc.gz", "--edit", "reply.json", "-o", "s.json", "-o", "again.brief.txt").returncode == 0
    assert titles(tmp_path / "s.json") == set(TITLES.values())
    assert (tmp_path / "again.brief.txt").read_bytes() == (tmp_path / "site.brief.txt").read_bytes()

    done = command(serve(shop(3)[0]).url, "--edit", "reply.json", "-o", "other.json")
    assert (done.returncode, "it answers the brief" in done.stderr, list(tmp_path.glob("other*"))) == (2, True, [])
    assert command("site.warc.gz", "--edit", "reply.json", "-o", "reply.json").returncode == 2
    (tmp_path / "reply.json").write_text(reply[:400])
    assert "cut off" in command("site.warc.gz", "--edit", "reply.json").stderr


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (api_error(401, f"Incorrect API key provided: {KEY}"), "HTTP 401: Incorrect API key provided: [the key]"),
        (api_error(500, "overloaded"), "HTTP 500: overloaded"),
        (completion(None, refusal="I cannot help with that."), "the model refused: I cannot"),
        (completion("I like tents."), "nothing in the reply passed the checks"),
        (Reply("<html>Welcome</html>"), "gave no chat completion"),
        (Reply(reset=True), "Connection error"),
    ],
    ids=["key", "server", "refusal", "chatter", "web page", "reset"],
)
def test_without_a_usable_reply_the_plain_summary_is_a_partial_result(site, endpoint, command, tmp_path, answer, cause):
    (tmp_path / "s.json").write_text("last week's")
    done = command(site.url, "--llm", "quill", "-o", "s.json", env=endpoint(answer).env)
    assert (done.returncode, cause in done.stderr, KEY in done.stderr) == (1, True, False), done.stderr
    partial = Summary.load(tmp_path / "s.partial.json")
    assert (titles(tmp_path / "s.partial.json"), cause in partial.caveats[0]) == (set(SUBJECTS), True)
    assert (tmp_path / "s.json").read_text() == "last week's"


def test_python_gets_the_plain_summary_with_the_error(site, endpoint):
    with pytest.raises(PartialSummaryError, match="HTTP 404") as failure:
        summarize(site.url, llm="quill", settings=endpoint(api_error(404, "no such model")).variables)
    assert {topic.title for topic in failure.value.partial.topics} == set(SUBJECTS)


def test_ctrl_c_ends_a_slow_models_turn(site, endpoint, tmp_path):
    server = endpoint(Reply(delay=600))
    with subprocess.Popen([*COMMAND, site.url, "--llm", "quill", "-o", "s.json"], cwd=tmp_path, env=server.env) as run:
        wait_until(lambda: server.visits)
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 1
    assert titles(tmp_path / "s.partial.json") == set(SUBJECTS)


def lacking(feature):
    return lambda visit: (
        api_error(400, f"{feature} is unsupported") if feature in json.loads(visit.body) else model(visit)
    )


def unless_whole(answer):
    return lambda visit: answer if '"brief"' in prompt_in(visit) else model(visit)


@pytest.mark.parametrize(
    ("answer", "calls"),
    [
        (lacking("temperature"), 2),
        (lacking("response_format"), 3),
        (unless_whole(api_error(400, "the request exceeds the available context size")), 6),
        (unless_whole(completion('{"topics": [{"title"', finish_reason="length")), 6),
        (unless_whole(completion('{"topics": [{"title": "Shop", "members": ["1"]}]}', prompt="cut" * 100)), 6),
        (unless_whole(completion('{"topics": [{"title": "Shop", "members": ["1"]}]}')), 6),
    ],
    ids=["no temperature", "no schema", "small context", "cut off", "cut in silence", "weak"],
)
def test_a_lesser_server_or_model_still_gives_an_edit(site, endpoint, crawl, answer, calls):
    server = endpoint(answer)
    summary = crawl(site.url, llm="quill", env=server.env).summary
    assert ({topic["title"] for topic in summary["topics"]}, summary["lead"]["text"]) == (set(TITLES.values()), LEAD)
    assert len(server.visits) == calls


def test_a_missing_endpoint_is_refused_before_the_crawl(site, crawl):
    env = {name: value for name, value in environment().items() if not name.startswith("OPENAI")}
    assert ("set OPENAI_API_KEY" in crawl(site.url, llm="quill", env=env).error, site.visits) == (True, [])


def test_a_site_that_is_closed_to_ai_is_not_sent(site, endpoint, command):
    server, site.routes["/robots.txt"] = endpoint(), "User-agent: *\nContent-Signal: ai-input=no\nAllow: /"
    done = command(site.url, "--llm", "quill", env=server.env)
    assert (done.returncode, "no page may be given" in done.stderr, server.visits) == (1, True, [])
    assert command(site.url, "--llm", "quill", "--publish", "*", env=server.env).returncode == 0


def test_with_since_the_words_carry_on_and_only_what_is_new_is_asked_about(serve, endpoint, command, tmp_path):
    routes, labels = shop(6)
    site, server = serve({path: html for path, html in routes.items() if labels.get(path) != "Coffee"}), endpoint()
    weekly = (site.url, "--llm", "quill", "-o", "s.warc.gz", "-o", "s.json")
    command(*weekly, env=server.env)
    first = Summary.load(tmp_path / "s.json")
    command(*weekly, "--since", "s.warc.gz", env=server.env)
    second = Summary.load(tmp_path / "s.json")
    assert (len(server.visits), second.lead, second.topics) == (1, first.lead, first.topics)

    site.routes |= routes
    command(*weekly, "--since", "s.warc.gz", env=server.env)
    third, asked = Summary.load(tmp_path / "s.json"), groups_in(prompt_in(server.visits[-1]))
    assert (titles(tmp_path / "s.json"), third.changes.new_topics) == (set(TITLES.values()), ["Coffee making"])
    assert (third.lead, "tent pole" in str(asked).lower()) == (first.lead, False)
    assert all(topic.sources for topic in third.topics)
