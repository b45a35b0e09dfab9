"""URL building. Every address that the server writes, in a page or an answer, comes from here."""

from urllib.parse import urlencode

# The path under which the app is served, with no closing slash.
ROOT = ""


def url(path: str, /, **query: str | int | None) -> str:
    """The address of ``path``, which starts with a slash. A query value of None is left out."""
    path, hash_sign, fragment = path.partition("#")
    search = urlencode({name: value for name, value in query.items() if value is not None})
    if search:
        path = f"{path}?{search}"
    return f"{ROOT}{path}{hash_sign}{fragment}"
