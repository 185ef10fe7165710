"""Get a reply to a brief: in one call, or from a model that cannot manage that, a topic at a time."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from sitesummarizer.llm.client import Client, NoRoomError
from sitesummarizer.models.editing.brief import Brief, Prompt
from sitesummarizer.models.editing.reply import Reply, ReplyTopic, json_in, text_of
from sitesummarizer.models.errors import InputError

# Tokens. A part and its reply fit in a context of 2,048, the smallest that servers come with.
_LONGEST_REPLY, _PART, _LONGEST_REPLY_TO_A_PART = 16_000, 1000, 400


async def reply_at_once(client: Client, brief: Brief, context: int) -> Reply | None:
    """None if the model cannot manage it. `context` is in tokens, or 0 if it is not known. Raises InputError."""
    prompt = brief.prompt()
    if 0 < context < prompt.tokens + _LONGEST_REPLY // 4:
        return None
    try:
        text = await client.ask(prompt, _LONGEST_REPLY)
    except NoRoomError:
        return None
    with suppress(InputError):
        return replace(Reply.parse(text), brief=brief.id, model=client.model, language=brief.language)
    return None


async def reply_in_parts(client: Client, brief: Brief) -> Reply:
    """Our topics stand, and the model only writes about them. Raises InputError if the server fails."""

    async def answer(prompt: Prompt) -> dict[str, Any]:
        try:
            text = await client.ask(prompt, _LONGEST_REPLY_TO_A_PART)
        except NoRoomError:
            return {}
        with suppress(InputError):
            return json_in(text, "gist")
        return {}

    topics = []
    for topic in brief.topics:
        if topic.title:
            given = await answer(brief.prompt_for_topic(topic, _PART))
            members = [str(group.number) for group in topic.groups]
            topics.append(ReplyTopic(text_of(given.get("title")), members, text_of(given.get("gist"))))
    titles = [topic.title for topic in brief.topics if topic.title]
    site = {} if brief.standing else await answer(brief.prompt_for_site(titles, _PART))
    kind, lead, gist = (text_of(site.get(name)) for name in ("kind", "lead", "gist"))
    return Reply(brief.id, client.model, brief.language, topics, [], kind, lead, gist)
