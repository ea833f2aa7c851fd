"""HTML answers as plain text that reads well in a chat, with every link spelled out."""

import re
from urllib.parse import quote, unquote, urljoin, urlsplit

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.html import HtmlElement, fragment_fromstring

from balcao.language.text import clean

_LAYOUT = ParserConfig(css=CSS_PROFILES["strict"])
_MEDIA = {"img": "Imagem", "iframe": "Vídeo"}
_EMBEDDED_VIDEO = re.compile(r"(?<=youtube\.com)/embed/([\w-]+).*")


def html_to_text(html: str, page: str) -> str:
    """Relative links are resolved against `page`."""
    root = fragment_fromstring(clean(html), create_parent="div")
    for link in root.iter("a"):
        _spell_out(link, page)
    for media in root.iter(*_MEDIA):
        address = _EMBEDDED_VIDEO.sub(r"/watch?v=\1", _public_address(media.get("src", ""), page))
        media.text = f"{_MEDIA[media.tag]}: {address}" if address else ""
        media.tag = "div"
    for note in root.iter("sup"):
        note.text = f" ({note.text})" if (note.text or "").isdigit() else note.text
    for row in reversed(list(root.iter("tr"))):
        _flatten(row)
    for part in root.iter("table", "thead", "tbody", "tfoot"):
        part.tag = "div"
    return _render(root)


def _render(element: HtmlElement) -> str:
    text = clean(Inscriptis(element, _LAYOUT).get_text())
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _spell_out(link: HtmlElement, page: str) -> None:
    label = clean(link.text_content())
    address = _public_address(link.get("href", ""), page)
    if address and label and label.rstrip("/.") != address.rstrip("/"):
        space = " " if link.text_content()[-1].isspace() else ""
        link.tail = f" ({address}){space}{link.tail or ''}"


def _public_address(reference: str, page: str) -> str:
    """The address that a reader can open; empty for an author's own disk or intranet."""
    try:
        address = urljoin(page, reference.strip())
        parts = urlsplit(address)
    except ValueError:
        return ""
    if parts.scheme == "mailto":
        return unquote(parts.path)
    if parts.scheme not in ("http", "https") or "intranet" in parts.netloc:
        return ""
    return quote(address, safe="%/:?#@!$&*+,;=~") if reference.strip()[:1] not in ("", "#") else ""


def _flatten(row: HtmlElement) -> None:
    """Aligned columns need a fixed-width font, so a row becomes one line."""
    texts = []
    for cell in row.iterchildren("td", "th"):
        cell.tag = "div"
        texts.append(" ".join(_render(cell).split()))
    row.clear(keep_tail=True)
    row.tag, row.text = "div", " | ".join(filter(None, texts))
