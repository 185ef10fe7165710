"""Wording that the gist and the feeds share."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def plural(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"
