"""Text folding, so that case, accents and invisible characters do not change a match."""

import codecs
import re
import unicodedata

WORD = re.compile(r"[^\W_]+")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff]"
)


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = unicodedata.normalize("NFKD", chr(code))[0].lower()[0]
        self[code] = letter
        return letter


_FOLDING = _Folding()
# Nearly all Portuguese text fits this code page, whose table is ten times quicker than a dict.
_CODE_PAGE = "cp1252"
_FOLDED_BYTES = bytes(range(256)).decode(_CODE_PAGE, "replace").translate(_FOLDING)


def clean(text: str) -> str:
    """Compose accents, drop control and invisible characters, and trim. Line breaks stay."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def fold(text: str) -> str:
    """Lower-case and unaccent `clean` text one character for one, so that offsets still hold."""
    if text.isascii():
        return text.lower()
    try:
        return codecs.charmap_decode(text.encode(_CODE_PAGE), "strict", _FOLDED_BYTES)[0]
    except UnicodeEncodeError:
        return text.translate(_FOLDING)


def words(text: str) -> list[str]:
    """The folded words and numbers of a text."""
    return WORD.findall(fold(text))


def key(text: str) -> str:
    """A form that is equal for texts that differ only in case, accents, punctuation or spacing."""
    return " ".join(words(clean(text)))
