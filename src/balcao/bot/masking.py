"""Masks card numbers, IBANs, CPFs and NIFs in what a person writes. Phone numbers are kept.

A number is masked if the words beside it name it, even when it is mistyped, or else if its check
digits hold. One phone number in eleven passes for a NIF, so words and shape are weighed first.
"""

import re
from collections.abc import Callable

from stdnum import luhn
from stdnum.br import cpf
from stdnum.iso7064 import mod_97_10
from stdnum.pt import nif

from balcao.language.text import fold

CARD, IBAN, CPF, NIF = "[cartão]", "[IBAN]", "[CPF]", "[NIF]"
_PHONE = "phone"

_CUE_REACH = 40
_MOST_GROUPS = 21
_LENGTHS = {CARD: range(13, 20), IBAN: range(19, 26), CPF: range(10, 13), NIF: range(8, 11)}
_CUES = {
    CARD: r"cartao|visa|mastercard|amex|credito|debito",
    IBAN: r"iban|nib",
    CPF: r"cpf",
    NIF: r"nif|nipc|n\.i\.f|contribuinte|fiscal",
    _PHONE: r"tel|tlm|tlf|telem|tele?fone|telemovel|cel|celular|fone|fixo|conta[ck]?to|whats\w*|zap"
    r"|lig(?:a|ar|ue|uem)|linha|fax",
}
_CUE = re.compile("|".join(rf"(?<![a-z])({words})(?![a-z])" for words in _CUES.values()))
_DIGITS = re.compile(r"[0-9]+")
# Groups of digits. A time such as 20:30 or 20h30 does not join the number before it.
_RUN = re.compile(r"[0-9]+(?:(?:\s?[.\-–/]\s?|\s{1,3})[0-9]+(?![0-9]|:[0-9]|h))*")
_IBAN = re.compile(r"(?<![a-z0-9])(?=([a-z]{2} ?[0-9]{2}(?:[\s.\-]{0,2}[a-z0-9]){11,30}))")
_IBAN_GROUP = re.compile(r"[a-z0-9]+")
_MOBILE = re.compile(r"9[1236][0-9]{7}|[1-9]{2}9[0-9]{8}")
_LANDLINE = re.compile(r"2[0-9]{8}")
_DIALLED = re.compile(r"(?:00)?(?:351[0-9]{9}|55[1-9]{2}[0-9]{8,9})")
_CPF_AS_PRINTED = re.compile(r"[0-9]{3}\.[0-9]{3}\.[0-9]{3}\s?[-–./]\s?[0-9]{2}")
_CARD_GROUPS = re.compile(r"[0-9]{13,19}|[0-9]{4}(?:\D+[0-9]{4,8})+(?:\D+[0-9]{1,3})?")
_DATE = re.compile(r"[0-3]?[0-9]([./-])[01]?[0-9]\1[0-9]{4}|[0-9]{4}-[01][0-9]-[0-3][0-9]")

_Span = tuple[int, int, str]


def mask(text: str, contact: bool = False) -> str:
    """Mask `clean` text. With `contact`, a phone number has just been asked for."""
    if len(_DIGITS.findall(text)) == 0:
        return text
    text = _replace(text, _ibans(fold(text)))
    folded = fold(text)
    runs = _RUN.finditer(folded)
    return _replace(text, [span for run in runs for span in _numbers(folded, run, contact)])


def _replace(text: str, spans: list[_Span]) -> str:
    pieces, done = [], 0
    for start, end, label in spans:
        if start >= done and label != _PHONE:
            pieces += [text[done:start], label]
            done = end
    return "".join([*pieces, text[done:]])


def _ibans(folded: str) -> list[_Span]:
    """An IBAN ends at the last group that makes it valid, since words may follow it."""
    spans = []
    for match in _IBAN.finditer(folded):
        compact, end = "", None
        for group in _IBAN_GROUP.finditer(folded, *match.span(1)):
            if compact[4:] and not _DIGITS.search(group[0]) and len(compact) > 8:
                break
            compact += group[0]
            if _is_iban(compact):
                end = group.end()
        if end:
            spans.append((match.start(), end, IBAN))
    return spans


def _is_iban(compact: str) -> bool:
    if re.fullmatch(r"pt50[0-9]{19,21}", compact):
        return True
    digits = sum(map(str.isdigit, compact))
    return len(compact) >= 15 and digits >= 9 and mod_97_10.is_valid(compact[4:] + compact[:4])


def _numbers(folded: str, run: re.Match[str], contact: bool) -> list[_Span]:
    """The numbers in a run of digit groups, which may hold several, or a count beside one."""
    if run.end() - run.start() < _LENGTHS[NIF].start:
        return []
    cue = _cue(folded, run) or (_PHONE if contact else None)
    if folded[: run.start()].endswith(("+", "+ ")):
        cue = _PHONE
    groups = [group.span() for group in _DIGITS.finditer(folded, *run.span())]
    spans: list[_Span] = []
    for first, (start, _) in enumerate(groups):
        if spans and start < spans[-1][1]:
            continue
        for _, end in reversed(groups[first : first + _MOST_GROUPS]):
            whole = (start, end) == run.span()
            if label := _label(folded[start:end], cue, whole):
                spans.append((start, end, label))
                break
    return spans


def _cue(folded: str, run: re.Match[str]) -> str | None:
    """What the nearest word calls the number: one before it, or else one after it."""
    before = folded[max(run.start() - _CUE_REACH, 0) : run.start()]
    after = folded[run.end() : run.end() + _CUE_REACH // 2]
    # A word that stands beyond another number, or a masked one, belongs to that number.
    found = list(_CUE.finditer(re.split(r"[0-9]{3}|\]", before)[-1]))[-1:]
    if not found and not re.search(r"[0-9]{3}|\[", folded[run.end() : run.end() + _CUE_REACH]):
        found = list(_CUE.finditer(after))
    return list(_CUES)[(found[0].lastindex or 0) - 1] if found else None


def _label(written: str, cue: str | None, whole: bool) -> str | None:
    digits = "".join(_DIGITS.findall(written))
    if not _LENGTHS[NIF].start <= len(digits) < _LENGTHS[IBAN].stop or _DATE.search(written):
        return None
    if _CPF_AS_PRINTED.fullmatch(written):
        return CPF
    if whole and cue and len(digits) in _LENGTHS.get(cue, ()):
        return cue
    checked = next((name for name, holds in _CHECKS.items() if holds(digits, written)), None)
    if checked and cue == checked:
        return checked
    landline = cue == _PHONE and _LANDLINE.fullmatch(digits)
    dialled = _DIALLED.fullmatch(digits) or (cue == _PHONE and whole and written.startswith("00"))
    if dialled or landline or _MOBILE.fullmatch(digits):
        return CPF if checked == CPF and cue != _PHONE and written == digits else _PHONE
    return checked


_CHECKS: dict[str, Callable[[str, str], object]] = {
    NIF: lambda digits, _: len(digits) == 9 and nif.is_valid(digits),
    CPF: lambda digits, _: len(digits) == 11 and cpf.is_valid(digits),
    IBAN: lambda digits, _: len(digits) == 21 and mod_97_10.is_valid(digits),  # without its PT50
    CARD: lambda digits, written: (
        len(digits) in _LENGTHS[CARD] and _CARD_GROUPS.fullmatch(written) and luhn.is_valid(digits)
    ),
}
