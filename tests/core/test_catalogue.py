"""Every language says all that English does, and the code asks only for messages that exist."""

import re
import tomllib

import pytest

from cobblekey.core.messages import LOCALES, catalogue, flatten, languages

SLOT = re.compile(r"\{(\w+)(?::([\w.]+))?\}")
# The key is a whole literal, and may follow the seat that `players.say` takes first.
CALL = re.compile(r"""\bsay(?:Parts)?\(\s*(?:[\w.]+,\s*)?(["'`])([\w.*-]+)\1\s*[,)]""")
# A JSDoc comment may show a call with a made-up key.
JSDOC = re.compile(r"^\s*/\*\*.*?\*/", re.DOTALL | re.MULTILINE)
translations = pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))


def own_messages(language):
    """A language's own messages by file and key, without the English fallback."""
    return {
        (file.name, key): message
        for file in (LOCALES / language).glob("*.toml")
        for key, message in flatten(tomllib.loads(file.read_text(encoding="utf-8")))
    }


def facts(message):
    """What each plural form mentions. Only the general form has to give the count."""
    if isinstance(message, str):
        return set(SLOT.findall(message))
    forms = {frozenset(facts(form) - {("count", "")}) for form in message.values()}
    return forms, facts(message["other"])


def test_english_and_spanish_exist():
    assert {"en", "es"} <= set(languages())


@translations
def test_a_language_has_exactly_the_keys_of_english(language):
    assert sorted(own_messages(language).keys() ^ own_messages("en").keys()) == []


@translations
def test_a_translation_has_the_same_facts(language):
    english, other = own_messages("en"), own_messages(language)
    shared = english.keys() & other.keys()
    assert [key for key in sorted(shared) if facts(english[key]) != facts(other[key])] == []


def test_no_key_is_in_two_files():
    keys = [key for _, key in own_messages("en")]
    assert sorted(key for key in set(keys) if keys.count(key) > 1) == []


@pytest.mark.parametrize("suffix", ["js", "html", "py"])
def test_every_literal_key_exists(suffix):
    asked = {
        (file.name, call[2])
        for file in LOCALES.parent.rglob(f"*.{suffix}")
        for call in CALL.finditer(JSDOC.sub("", file.read_text(encoding="utf-8")))
    }
    assert asked
    assert sorted((file, key) for file, key in asked if key not in catalogue()) == []
