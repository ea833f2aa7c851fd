"""Numbers as a workbook shows them: it stores "35%" as 0.35, and "7,50 €" as 7.5."""

import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from html import unescape
from pathlib import PurePosixPath
from zipfile import ZipFile

# The formats that a workbook names by number alone. Those of a currency are always written out.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "0", "4": "0.00", "9": "0%", "10": "0.00%"}
_ATTRIBUTE = re.compile(r'\s(?:\w+:)?(\w+)="([^"]*)"')
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]\-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?)|(?P<sign>.)"
)
_MAX_FORMAT_CHARACTERS = 255
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)

Formats = dict[tuple[int, int], str]
"""The format of each cell that has one, by row and column from 0."""


def cell_formats(archive: ZipFile) -> dict[str, Formats]:
    """The formats of each sheet, by its name."""
    members = {PurePosixPath(name).name: name for name in archive.namelist()}

    def part(name: str) -> str:
        member = members.get(PurePosixPath(name).name)
        return archive.read(member).decode(errors="replace") if member else ""

    if not (styles := _styles(part("styles.xml"))):
        return {}
    links = _elements(part("workbook.xml.rels"), "Relationship")
    files = {link.get("Id"): link.get("Target", "") for link in links}
    return {
        sheet.get("name", ""): dict(_formatted(part(files.get(sheet.get("id"), "")), styles))
        for sheet in _elements(part("workbook.xml"), "sheet")
    }


def shown(number: float, code: str) -> str | None:
    """With a decimal comma and ungrouped digits; None unless the format has one run of digits."""
    sections = code.split(";")
    own_sign = number < 0 and len(sections) > 1
    tokens = list(_TOKEN.finditer(sections[1 if own_sign else 0]))
    patterns = [token["digits"] for token in tokens if token["digits"]]
    if len(patterns) != 1 or patterns[0].endswith(","):
        return None
    percent = any(token["sign"] == "%" for token in tokens)
    digits = _digits(Decimal(repr(abs(number))) * (100 if percent else 1), patterns[0])
    text = "".join(digits if t["digits"] else t[t.lastgroup] if t.lastgroup else "" for t in tokens)
    return ("-" if number < 0 and not own_sign else "") + text.strip()


def _digits(number: Decimal, pattern: str) -> str:
    before, _, after = pattern.partition(".")
    rounded = _EXACT.quantize(number, Decimal(1).scaleb(-len(after)))
    whole, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f",{fraction}" if fraction else "")


def _styles(xml: str) -> dict[str, str]:
    """The format of each cell style that has one, by the style's number."""
    own = {e.get("numFmtId", ""): e.get("formatCode", "") for e in _elements(xml, "numFmt")}
    codes = _BUILT_IN | {n: code for n, code in own.items() if len(code) <= _MAX_FORMAT_CHARACTERS}
    listed = xml[xml.find("cellXfs") : xml.rfind("cellXfs")]
    numbers = (style.get("numFmtId", "") for style in _elements(listed, "xf"))
    return {str(at): codes[number] for at, number in enumerate(numbers) if number in codes}


def _formatted(xml: str, styles: dict[str, str]) -> Iterator[tuple[tuple[int, int], str]]:
    for cell in _elements(xml, "c"):
        code = styles.get(cell.get("s", "0"))
        if code and (address := _ADDRESS.fullmatch(cell.get("r", ""))):
            yield (int(address[2]) - 1, column_number(address[1]) - 1), code


def column_number(letters: str) -> int:
    """1 for column A, and 27 for AA."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _elements(xml: str, tag: str) -> Iterator[dict[str, str]]:
    for element in re.finditer(rf"<(?:\w+:)?{tag}(\s[^<>]*)?/?>", xml):
        yield {name: unescape(value) for name, value in _ATTRIBUTE.findall(element[1] or "")}
