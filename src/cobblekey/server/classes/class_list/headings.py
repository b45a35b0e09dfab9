"""The headings that school systems give to the columns that hold names."""

from collections.abc import Sequence
from typing import Literal

from cobblekey.decks.values import normalize_name

Role = Literal["preferred", "given", "surname", "whole", "surname_first", "name"]
"""``name`` is the first name beside a surname, the surname beside a first name, or else both."""

_HEADINGS: dict[Role, str] = {
    "preferred": """nickname knownas goesby preferredname preferredforename preferredfirstname
        preferredgivenname chosenname apodo alias nombrepreferido rufname roepnaam""",
    "given": """forename forenames firstname firstnames givenname givennames christianname
        nombres nombredepila primernombre prenom vorname voornaam imie""",
    "surname": """surname lastname familyname preferredsurname preferredlastname apellido
        apellidos apellido1 primerapellido 1erapellido apellidopaterno nomdefamille nachname
        familienname achternaam cognome cognoms sobrenome nazwisko""",
    "whole": """fullname displayname forenamesurname firstnamelastname student students pupil pupils
        learner nombrecompleto nombreyapellidos alumno alumna alumnoa alumnos alumnado
        estudiante estudiantes eleve schuler""",
    "surname_first": """surnameforename surnamefirstname lastnamefirstname lastfirst
        apellidosynombre apellidosynombres apellidosnombre apellidoynombre nomprenom""",
    "name": "name names nombre nom nome naam",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_PREFIXES = ("students", "student", "pupils", "pupil", "learner", "childs", "child", "legal")
_SUFFIXES = ("delalumnoa", "delalumno", "delestudiante", "ofpupil", "ofstudent")


def role_of(cell: object) -> Role | None:
    if not isinstance(cell, str):
        return None
    heading = normalize_name(cell.partition("(")[0])
    bare = heading
    for prefix in _PREFIXES:
        if heading.removeprefix(prefix) in _ROLES:
            bare = heading.removeprefix(prefix)
    for suffix in _SUFFIXES:
        bare = bare.removesuffix(suffix)
    return _ROLES.get(bare)


def name_columns(cells: Sequence[object]) -> dict[Role, int]:
    """The first column of each role that a row names."""
    columns: dict[Role, int] = {}
    for at, cell in enumerate(cells):
        if role := role_of(cell):
            columns.setdefault(role, at)
    words = [normalize_name(cell) if isinstance(cell, str) else "" for cell in cells]
    # Either of these alone could be a surname.
    if "first" in words and "last" in words:
        columns |= {"given": words.index("first"), "surname": words.index("last")}
    if "name" in columns:
        meant: Role = (
            "given" if "surname" in columns else "surname" if "given" in columns else "whole"
        )
        # "Student" beside "Name" is more likely a number than a name.
        if meant == "whole" or meant not in columns:
            columns[meant] = columns["name"]
        del columns["name"]
    return columns


def header_score(cells: Sequence[object]) -> int:
    return len(name_columns(cells))
