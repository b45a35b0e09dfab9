"""Who sits with whom."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class TablePlan(NamedTuple):
    """``group`` is the one whose cards it plays with, or None for the lesson's."""

    group: int | None
    pupils: Sequence[int]


def in_order(pupils: Sequence[int], seats: int, group: int | None = None) -> list[TablePlan]:
    """Neighbours in the list sit together, at tables that differ in size by one at most."""
    total, count = len(pupils), math.ceil(len(pupils) / seats)
    return [
        TablePlan(group, pupils[number * total // count : (number + 1) * total // count])
        for number in range(count)
    ]


def by_group(pupils: Sequence[int], seats: int, group_of: Mapping[int, int]) -> list[TablePlan]:
    """Those in no group sit with each other."""
    return [
        table
        for group, members in _members(pupils, group_of).items()
        for table in in_order(members, seats, group)
    ]


def mixed(pupils: Sequence[int], seats: int, group_of: Mapping[int, int]) -> list[TablePlan]:
    """Each group is spread evenly over the tables."""
    count = math.ceil(len(pupils) / seats)
    line = [pupil for members in _members(pupils, group_of).values() for pupil in members]
    # Back in the order given, or a pupil's seat would tell their group.
    return [TablePlan(None, sorted(line[n::count], key=pupils.index)) for n in range(count)]


def _members(pupils: Sequence[int], group_of: Mapping[int, int]) -> dict[int | None, list[int]]:
    members: dict[int | None, list[int]] = defaultdict(list)
    for pupil in pupils:
        members[group_of.get(pupil)].append(pupil)
    return members
