"""From a file's bytes to its text, in whichever encoding it was saved."""

import codecs
import re

from cobblekey.core.errors import BadSetup
from cobblekey.decks.diagnostics import WHOLE, Findings

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# Excel's "CSV" on Windows, on a Mac and for MS-DOS. A few accents are too little for statistics.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_ORDINARY = re.compile(
    r"(?<![^\x00-\x7f]{2})[ßà-öø-üœ]|(?<![a-z\x80-\uffff])[À-ÖØ-Ü](?=[A-Za-z])"
    r"|(?<=[A-Z])[À-ÖØ-Ü]|(?<!\w)[¿¡“‘«£€]|[”»…°](?!\w)|[’–—×\xa0]"  # noqa: RUF001
)
_SAMPLE = 50_000


def decode(content: bytes, findings: Findings) -> str:
    """The text, with plain line ends. An encoding that had to be guessed gets a warning."""
    text = _decoded(content, findings).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise BadSetup("deck_not_text")
    return re.sub(r"\r\r?\n|\r", "\n", text)


def _decoded(content: bytes, findings: Findings) -> str:
    stated = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    start = content[:200]
    if not stated and start.count(0) > len(start) // 4:
        stated = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return content.decode(stated or "utf-8")
    except UnicodeDecodeError as error:
        if stated or _mostly_utf8(content):
            line = content.count(b"\n", 0, error.start) + 1
            raise BadSetup("deck_mixed_encoding", line=line) from None
    if b"\0" in content:
        raise BadSetup("deck_not_text")
    lines = [line for line in content.splitlines() if not line.isascii()]
    encoding = _guess(b"\n".join(lines)[:_SAMPLE])
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise BadSetup("deck_not_text") from None
    word = re.search(r"\w{0,15}[^\x00-\x7f]\w{0,15}", text)
    findings.warn(WHOLE, "deck_encoding_guessed", encoding=encoding, word=word[0] if word else "")
    return text


def _mostly_utf8(content: bytes) -> bool:
    text = content.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= broken


def _guess(sample: bytes) -> str:
    unusual = len(sample) - len(sample.decode("ascii", "ignore"))

    def fit(encoding: str) -> float:
        return len(_ORDINARY.findall(sample.decode(encoding, "replace"))) / unusual

    western = max(_WESTERN, key=fit)
    if fit(western) >= 0.8:
        return western
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_exclusion=["utf_16_le", "utf_16_be", "utf_16"]).best()
    return best.encoding if best else western
