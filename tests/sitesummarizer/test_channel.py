import asyncio
import operator
import random
import socket
from threading import Thread

import pytest

from sitesummarizer.running.channel import Channel, answer_calls


def with_channel(use, other_side=lambda connection: answer_calls(connection, "7")):
    ours, theirs = socket.socketpair()

    def serve():
        with theirs:
            other_side(theirs)

    async def main():
        return await use(Channel(ours, when_lost=LookupError("gone")))

    thread = Thread(target=serve)
    thread.start()
    try:
        with ours:
            return asyncio.run(main())
    finally:
        thread.join()


def test_each_call_gets_its_own_answer_whatever_its_size_and_whichever_others_are_given_up():
    chance = random.Random(0)
    texts = [f"{number} " * chance.choice((0, 1, 500, 300_000)) for number in range(40)]
    kept = sorted(chance.sample(range(40), 25))

    async def use(channel):
        answers = [channel.call(operator.add, text) for text in texts]
        for number in set(range(40)) - set(kept):
            answers[number].cancel()
        return await asyncio.gather(*(answers[number] for number in kept))

    assert with_channel(use) == ["7" + texts[number] for number in kept]


def test_an_error_comes_back_with_where_it_happened_and_later_calls_still_run():
    async def use(channel):
        return await asyncio.gather(channel.call(int, 2), channel.call(int), return_exceptions=True)

    error, seven = with_channel(use)
    assert isinstance(error, ValueError)
    assert "Traceback" in error.__notes__[0]
    assert seven == 7


def test_calls_before_and_after_the_other_side_has_gone_fail_alike():
    async def use(channel):
        for _ in range(2):
            with pytest.raises(LookupError, match="gone"):
                await channel.call(int)
        return channel.backlog

    assert with_channel(use, other_side=lambda connection: connection.recv(1)) == 0
