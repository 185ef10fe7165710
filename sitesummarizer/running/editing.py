"""The stage after the summary: give the brief to the user's language model, or take a reply from a file."""

from pathlib import Path

from scrapy.settings import BaseSettings

from sitesummarizer.llm.client import Client
from sitesummarizer.llm.conversation import reply_at_once, reply_in_parts
from sitesummarizer.models.editing.brief import Brief
from sitesummarizer.models.editing.reply import LONGEST_REPLY, Reply
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.spreadsheet import read_text
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.options import Options
from sitesummarizer.running.worker import Worker

_WELL_EDITED = 0.6  # share of the pages; a reply that places fewer in sound topics is from a model that needs parts


class Editing:
    def __init__(self, options: Options, settings: BaseSettings) -> None:
        """Raises InputError, before the crawl, for an endpoint or a file that cannot serve."""
        self._client = Client(options.llm, settings) if options.llm else None
        self._reply = _read_reply(Path(options.edit)) if options.edit else None
        self._context = settings.getint("SUMMARY_LLM_CONTEXT")

    @property
    def tokens_used(self) -> int:
        return self._client.tokens_used if self._client else 0

    async def edited(self, brief: Brief, worker: Worker) -> Summary:
        """Raises InputError if no usable reply comes."""
        if not self._client:
            assert self._reply
            summary, share = await worker.edit(self._reply)
        else:
            try:
                reply = await reply_at_once(self._client, brief, self._context)
                summary, share = await worker.edit(reply) if reply else (None, 0)
                if share < _WELL_EDITED:
                    summary, share = await worker.edit(await reply_in_parts(self._client, brief))
            finally:
                await self._client.close()
        if not summary:
            raise InputError("nothing in the reply passed the checks")
        return summary


def _read_reply(path: Path) -> Reply:
    try:
        if path.is_file() and path.stat().st_size > LONGEST_REPLY:
            raise InputError(f"{path} is too large to be a reply")
        return Reply.parse(read_text(path))
    except InputError as error:
        raise ArgumentError(f"edit: {error}".replace("CSV UTF-8", "UTF-8")) from None
