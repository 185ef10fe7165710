"""Merge groups into a tree by average linkage, and choose nodes of that tree."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Node:
    leaves: list[int]
    children: tuple["Node", ...] = ()

    def nodes(self) -> list["Node"]:
        """Itself and all below it."""
        return [self, *(node for child in self.children for node in child.nodes())]


@dataclass(frozen=True)
class Choice:
    value: float
    nodes: list[Node]


def merge_tree(means: Floats, sizes: Ints) -> Node:
    """`means` has shape (n_groups, n_dimensions). Two means' product is their members' mean similarity."""
    nodes = [Node([leaf]) for leaf in range(len(means))]
    weights = sizes.astype(float)
    similarity = (means @ means.T).astype(float)
    np.fill_diagonal(similarity, -np.inf)
    kept = 0
    for _ in range(len(means) - 1):
        kept, gone = divmod(int(similarity.argmax()), len(means))
        nodes[kept] = Node(nodes[kept].leaves + nodes[gone].leaves, (nodes[kept], nodes[gone]))
        joined = np.average(similarity[[kept, gone]], axis=0, weights=weights[[kept, gone]])
        similarity[kept] = similarity[:, kept] = joined
        similarity[gone] = similarity[:, gone] = -np.inf
        weights[kept] += weights[gone]
    return nodes[kept]


def best_choices(
    node: Node, value: Callable[[Node], float], left_out: Callable[[Node], float], most: int
) -> dict[int, Choice]:
    """For each number up to `most`, the most valuable choice of so many nodes, none of them inside another.

    `left_out` gives the value of a part of the tree from which nothing is chosen.
    """
    choices = {0: Choice(left_out(node), []), 1: Choice(value(node), [node])}
    if node.children:
        first, second = (best_choices(child, value, left_out, most) for child in node.children)
        for one in first.values():
            for other in second.values():
                both = Choice(one.value + other.value, one.nodes + other.nodes)
                count = len(both.nodes)
                if 0 < count <= most and (count not in choices or both.value > choices[count].value):
                    choices[count] = both
    return choices
