"""Transcripts and failures, as text for a person and as JUnit XML for a build server."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

from balcao.bot.testing.runner import Exchange, Outcome
from balcao.bot.testing.sandbox import button_titles, reply_text
from balcao.language.text import clean


def transcript(exchanges: Iterable[Exchange]) -> str:
    lines = []
    for exchange in exchanges:
        buttons = " ".join(f"[{title}]" for title in button_titles(exchange.reply))
        said = f"{reply_text(exchange.reply)}\n{buttons}".rstrip()
        lines += [_labelled("user: ", exchange.user), _labelled("bot:  ", said)]
    return "\n".join(lines)


def failure(outcome: Outcome) -> str:
    """The conversation so far, then each difference: - what was expected, + what came."""
    lines = [transcript(outcome.exchanges), "", f"Step {outcome.step}:"]
    for mismatch in outcome.mismatches:
        lines += [mismatch.subject, indent(mismatch.expected, "- "), indent(mismatch.actual, "+ ")]
    return "\n".join(lines)


def write_junit(path: Path, outcomes: Sequence[Outcome]) -> None:
    root = ElementTree.Element("testsuites", _totals(outcomes))
    for file, listed in groupby(outcomes, lambda outcome: clean(str(outcome.script.path))):
        cases = list(listed)
        suite = ElementTree.SubElement(root, "testsuite", _totals(cases), name=file)
        for outcome in cases:
            name, seconds = clean(outcome.script.case.test_case), f"{outcome.seconds:.3f}"
            case = ElementTree.SubElement(
                suite, "testcase", classname=file, name=name, time=seconds
            )
            if outcome.mismatches:
                message = f"Step {outcome.step}: {outcome.mismatches[0].subject}"
                element = ElementTree.SubElement(case, "failure", message=message)
                element.text = clean(failure(outcome))
    ElementTree.indent(root)
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _totals(outcomes: Sequence[Outcome]) -> dict[str, str]:
    return {
        "tests": str(len(outcomes)),
        "failures": str(sum(bool(outcome.mismatches) for outcome in outcomes)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }


def _labelled(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))
