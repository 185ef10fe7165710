"""Strings as numbers, so that the stages can count them in arrays."""

from collections.abc import Iterable

from sitesummarizer.models.arrays import Ints, int_array


class Numbering(dict[str, int]):
    """Numbers its keys in the order that they are first looked up."""

    def __init__(self) -> None:
        self.keys_in_order: list[str] = []

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self)
        self.keys_in_order.append(key)
        return number

    def numbers(self, keys: Iterable[str]) -> Ints:
        return int_array(map(self.__getitem__, keys))
