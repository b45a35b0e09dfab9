"""The zip of XML parts that is a workbook.

A small one can unpack to a huge one, so reads are counted. Names are matched without their
namespaces, which differ in a Strict workbook.
"""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from cobblekey.core.errors import BadSetup

MAX_UNPACKED = 20_000_000
MAX_ELEMENTS = 400_000

_CHUNK = 16_384


class Relationship(NamedTuple):
    """``kind`` is the last word of its type, such as "worksheet"."""

    kind: str
    path: str


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {_normal_path(part.filename): part for part in archive.infolist()}
        self._bytes_read = 0
        self._elements_read = 0

    def has(self, path: str) -> bool:
        return _normal_path(path) in self._parts

    def elements(self, path: str, *tags: str) -> Iterator[Element]:
        """Each element with one of these tags, whole. Only as much is unpacked as is asked for."""
        part = self._parts[_normal_path(path)]
        # Other methods unpack without a bound on each read.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadSetup("deck_bad_workbook")
        with self._archive.open(part) as file:
            for _, element in iterparse(_CountedFile(file, self)):
                self._elements_read += 1
                if self._elements_read > MAX_ELEMENTS:
                    raise BadSetup("deck_workbook_too_large")
                element.tag = _local(element.tag)
                if element.tag in tags:
                    element.attrib = {_local(name): value for name, value in element.items()}
                    yield element
                    element.clear()

    def relationships(self, path: str) -> dict[str, Relationship]:
        """The parts that a part refers to, by id. The empty path is the package itself."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if not self.has(listing):
            return {}
        return {
            link.attrib["Id"]: Relationship(
                link.attrib["Type"].rpartition("/")[2],
                posixpath.join(folder, unquote(link.attrib["Target"]).replace("\\", "/")),
            )
            for link in self.elements(listing, "Relationship")
        }

    def count_bytes(self, count: int) -> None:
        self._bytes_read += count
        if self._bytes_read > MAX_UNPACKED:
            raise BadSetup("deck_workbook_too_large")


class _CountedFile(NamedTuple):
    file: IO[bytes]
    package: Package

    def read(self, size: int = _CHUNK, /) -> bytes:
        content = self.file.read(size)
        self.package.count_bytes(len(content))
        return content


def _normal_path(path: str) -> str:
    """Programs differ in the case of a part's name, and in its slashes."""
    return posixpath.normpath(path.replace("\\", "/")).lstrip("/").lower()


def _local(name: str) -> str:
    return name.rpartition("}")[2]
