"""URL building. Every address that the server writes, in a page or an answer, comes from here.

The static site keeps each page as ``LANGUAGE/PATH/index.html``, and ``client/js/lib/urls.js`` maps
paths to it in the same way.
"""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit, urlunsplit

# The path under which the app is served, with no closing slash.
ROOT = ""

# The server's path and the site's, where one file serves many addresses. The part that the site's
# path lacks moves into the query.
_SHARED_FILES = {
    "/t/{code}": "/t",
    "/t/{code}/review": "/review",
    "/cards/{card}": "/card",
    "/puzzles/{kind}/{seed}": "/puzzles/{kind}",
}


def url(path: str, /, **query: str | int | None) -> str:
    """The address of ``path``, which starts with a slash. A query value of None is left out."""
    return ROOT + _with_query(path, query)


def site_address(address: str, language: str) -> str:
    """Where the static site has one of the server's pages, from the site's root.

    >>> site_address("/puzzles/key/11?level=2", "es")
    'es/puzzles/key/?seed=11&level=2'
    """
    _, _, path, query, fragment = urlsplit(address)
    for on_server, on_site in _SHARED_FILES.items():
        if found := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", on_server), path):
            name, value = found.groupdict().popitem()
            path = on_site.format_map(found.groupdict())
            query = "&".join(filter(None, [f"{name}={value}", query]))
    return urlunsplit(("", "", f"{language}{path.rstrip('/')}/", query, fragment))


class SitePage(NamedTuple):
    """A page of the static site. Its links are relative, so the site works under any path."""

    path: str
    """As in the server's addresses, less any part that moves into the query."""
    language: str | None
    """None for a page that only sends its reader on to their language."""
    assets: str
    """The site's folder that holds ``static``."""

    @property
    def folder(self) -> str:
        """From the site's root."""
        return site_address(self.path, self.language) if self.language else self.path[1:]

    def url(self, path: str, /, **query: str | int | None) -> str:
        """Like ``url``."""
        address = _with_query(path, query)
        if path.startswith("/static/"):
            return self._from_root(self.assets + address)
        if posixpath.splitext(path)[1] or not self.language:
            return self._from_root(address[1:])
        return self._from_root(site_address(address, self.language))

    def translation(self, language: str) -> str:
        """The address of the same page in another language."""
        return self._from_root(site_address(self.path, language))

    def _from_root(self, address: str) -> str:
        depth = len([name for name in self.folder.split("/") if name])
        return ("../" * depth or "./") + address


def _with_query(path: str, query: dict[str, str | int | None]) -> str:
    path, hash_sign, fragment = path.partition("#")
    search = urlencode({name: value for name, value in query.items() if value is not None})
    if search:
        path = f"{path}?{search}"
    return f"{path}{hash_sign}{fragment}"
