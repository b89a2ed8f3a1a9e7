"""A question's roles: its dependency labels and semantic roles, each at its shallowest depth."""

from collections.abc import Callable, Iterable, Sequence

Roles = dict[str, int]
RoleParser = Callable[[Sequence[str]], list[Roles]]


def tree_depths(heads: Sequence[int | None]) -> list[int]:
    """Each token's depth, with the root (whose head is None) at 1."""
    depths = []
    for token, head in enumerate(heads):
        # HanLP may pick each head on its own, which can close a cycle.
        path = {token}
        while head is not None and head not in path:
            path.add(head)
            head = heads[head]
        depths.append(len(path))
    return depths


def shallowest(labelled_depths: Iterable[tuple[str, int]]) -> Roles:
    """Every question has a root, even an empty one, so any two have a role to compare."""
    roles = {"root": 1}
    for label, depth in labelled_depths:
        roles[label] = min(depth, roles.get(label, depth))
    return roles
