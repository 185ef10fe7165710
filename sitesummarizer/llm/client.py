"""A model behind an OpenAI-compatible endpoint. The `openai` package does the requests and their retries."""

import logging
import os
import re
from typing import Any

from scrapy.settings import BaseSettings

from sitesummarizer.models.editing.brief import Prompt
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import without_credentials

_TOO_LONG = re.compile(r"context|too long|too large|too many tokens|maximum.{0,30}(?:length|tokens)", re.IGNORECASE)
_LEAST_SHARE_READ = 0.5  # of the tokens that we estimate; real tokenizers give 0.7 or more
_LONGEST_CAUSE = 300  # characters


class NoRoomError(InputError):
    """The prompt and its reply do not fit in the model's context."""


class Client:
    def __init__(self, model: str, settings: BaseSettings) -> None:
        """Raises InputError. The endpoint and the key are the operator's, so no option can name them."""
        url, key = (settings[name] or os.environ.get(name) for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"))
        if not (url or key):
            raise InputError("llm: set OPENAI_API_KEY for a hosted model, or OPENAI_BASE_URL for a server of your own")
        if url and not re.match(r"https?://[^/]", url):
            raise InputError("llm: OPENAI_BASE_URL must be an http or https address, such as http://localhost:11434/v1")
        try:
            import openai
        except ImportError:
            raise InputError('llm needs the llm extra: in the checkout, pip install ".[llm]"') from None
        self.model, self.tokens_used = model, 0
        self._key, self._address = key, without_credentials(url or "api.openai.com")
        # A local server wants no key, but the package does.
        self._api = openai.AsyncOpenAI(
            base_url=url, api_key=key or "none", timeout=settings.getfloat("SUMMARY_LLM_TIMEOUT")
        )
        self._features = ["temperature and limit", "schema"]  # those that the server has not refused

    async def ask(self, prompt: Prompt, longest_reply: int) -> str:
        """`longest_reply` is in tokens. Raises InputError, or NoRoomError."""
        import openai

        for name in list(logging.root.manager.loggerDict):  # at DEBUG they show each request, with the site's text
            if name.startswith(("openai", "httpx", "httpcore")):
                logging.getLogger(name).setLevel(logging.WARNING)
        try:
            messages: Any = [{"role": "user", "content": prompt.text}]
            completion = await self._api.chat.completions.create(
                model=self.model, messages=messages, **self._options(prompt, longest_reply)
            )
            return self._text_of(completion, prompt)
        except openai.APIStatusError as error:
            if error.status_code in (400, 413, 422) and _TOO_LONG.search(error.message):
                raise NoRoomError(self._cause(error)) from None
            if error.status_code in (400, 422) and self._features:
                self._features.pop(0)  # some models take no temperature, and some servers no schema
                return await self.ask(prompt, longest_reply)
            raise InputError(self._cause(error)) from None
        except (openai.OpenAIError, ValueError) as error:
            raise InputError(self._cause(error)) from None

    async def close(self) -> None:
        await self._api.close()

    def _options(self, prompt: Prompt, longest_reply: int) -> dict[str, Any]:
        options: dict[str, Any] = {}
        if "temperature and limit" in self._features:
            options |= {"temperature": 0, "max_tokens": longest_reply}
        if "schema" in self._features:
            schema = {"name": "reply", "schema": prompt.schema, "strict": True}
            options["response_format"] = {"type": "json_schema", "json_schema": schema}
        return options

    def _text_of(self, completion: Any, prompt: Prompt) -> str:
        """The package does not check that an answer has the fields that it should."""
        if not (choices := getattr(completion, "choices", None)) or not choices[0].message:
            raise InputError(f"{self._address} gave no chat completion; does its address end in /v1?")
        choice, usage = choices[0], completion.usage
        read = (usage and usage.prompt_tokens) or 0
        self.tokens_used += read + ((usage and usage.completion_tokens) or 0)
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise InputError(f"the model refused: {self._without_key(choice.message.refusal or 'a content filter')}")
        if 0 < read < _LEAST_SHARE_READ * prompt.tokens:  # Ollama cuts a long prompt, and says nothing
            raise NoRoomError(f"the server read only {read:,} tokens of the brief")
        if choice.finish_reason == "length":
            raise NoRoomError("the reply was cut off")
        return str(choice.message.content or "")

    def _cause(self, error: Exception) -> str:
        body = getattr(error, "body", None)
        message = body.get("message") if isinstance(body, dict) else None
        status = f"HTTP {error.status_code}: " if hasattr(error, "status_code") else ""
        return f"{self._address}: {status}{self._without_key(str(message or error))}"

    def _without_key(self, text: str) -> str:
        """A server may quote a key that it refuses."""
        return " ".join((text.replace(self._key, "[the key]") if self._key else text).split())[:_LONGEST_CAUSE]
