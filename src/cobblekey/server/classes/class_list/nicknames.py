"""A nickname for each pupil on a list: the first name, and at most an initial of the surname."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count

from typing_extensions import TypedDict

from cobblekey.server.classes.class_list.people import Person
from cobblekey.tables.names import MAX_NAME, name_key

_ROOM_FOR_SUFFIX = len(" B 200")


class SuggestedName(TypedDict):
    name: str
    """No other suggestion, and nobody in the class, has it."""
    listed: str
    like: str | None
    """The nickname of someone in the class who may be this pupil."""


def suggest(people: Sequence[Person], in_class: Iterable[str]) -> list[SuggestedName]:
    members = {name_key(name): name for name in in_class}
    taken = set(members)
    namesakes = Counter(name_key(_first_name(person)) for person in people)
    suggestions: list[SuggestedName] = []
    for person in people:
        first = _first_name(person)
        initial = next(filter(str.isalpha, person.surname), "").upper()[:1]
        longer = f"{first} {initial}".strip()
        forms = [first, longer] if namesakes[name_key(first)] == 1 else [longer]
        numbered = (f"{longer} {number}" for number in count(2))
        name = next(form for form in chain(forms, numbered) if name_key(form) not in taken)
        taken.add(name_key(name))
        like = members.get(name_key(longer)) or members.get(name_key(first))
        suggestions.append({"name": name, "listed": person.listed, "like": like})
    return suggestions


def _first_name(person: Person) -> str:
    """Many systems export capitals. Initials such as TJ stay as they are."""
    name = person.given[: MAX_NAME - _ROOM_FOR_SUFFIX].strip()
    return name.title() if name.isupper() and len(name) > 2 else name
