"""Place the nodes of a small graph so that their labels do not overlap.

The unit is the room that one label needs, which is wider than it is high.
"""

from collections.abc import Hashable, Set
from itertools import combinations
from math import hypot, sqrt
from typing import Any

from arules_sql.extras import need

Point = tuple[float, float]
Places = dict[Any, Point]

WIDTH = 8.0
# The least distance between two nodes, by how many of them have a label.
GAPS = (0.25, 0.65, 1.05)
MARGIN = 1.2
ROUNDS = 60


def place_nodes(graph: Any, labelled: Set[Hashable]) -> Places:
    """Each connected part gets a box of its own, and the boxes fill rows, largest first."""
    networkx = need("networkx", "plot")
    places: Places = {}
    left = top = bottom = 0.0
    for nodes in sorted(networkx.connected_components(graph), key=len, reverse=True):
        # Built in the graph's own order, since a set's order would change from run to run.
        part = networkx.Graph(edge for edge in graph.edges if edge[0] in nodes)
        area = 1.9 * len(nodes & labelled) + 0.3 * len(nodes)
        width = min(WIDTH, 1.1 * sqrt(area)) if len(nodes) > 4 else 1.1
        height = area / (width + MARGIN) if len(nodes) > 4 else 0.5
        sprung = networkx.spring_layout(part, seed=1, iterations=300)
        box = _spread(_fit(sprung, width, height), labelled, width, height)
        if left and left + width > WIDTH:
            left, top = 0, bottom + MARGIN
        places.update({node: (left + x, top + y) for node, (x, y) in box.items()})
        left, bottom = left + width + MARGIN, max(bottom, top + height)
    return places


def _fit(places: Places, width: float, height: float) -> Places:
    """Turned so that the two farthest nodes lie side by side, and stretched over a box."""
    points = {node: complex(*point) for node, point in places.items()}
    longest = max((a - b for a, b in combinations(points.values(), 2)), key=abs)
    turned = [point / longest for point in points.values()]

    def stretch(values: list[float], size: float) -> list[float]:
        low, span = min(values), max(max(values) - min(values), 0.2)
        return [(value - low) / span * size for value in values]

    across = stretch([point.real for point in turned], width)
    down = stretch([point.imag for point in turned], height)
    return dict(zip(points, zip(across, down, strict=True), strict=True))


def _spread(places: Places, labelled: Set[Hashable], width: float, height: float) -> Places:
    """Push apart the nodes that are too close, within their box."""
    for _ in range(ROUNDS):
        for a, b in combinations(places, 2):
            dx, dy = places[a][0] - places[b][0], places[a][1] - places[b][1]
            distance = hypot(dx, dy) or 1
            push = (GAPS[(a in labelled) + (b in labelled)] - distance) / distance / 2
            if push > 0:
                for node, step in ((a, push), (b, -push)):
                    x, y = places[node][0] + step * dx, places[node][1] + step * dy
                    places[node] = (min(max(x, 0), width), min(max(y, 0), height))
    return places
