"""Groups and decisions, as the command line shows them."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Any

from balcao.bot.review.approvals import Approval
from balcao.bot.review.groups import Group, Proposal
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval import Faq

_WIDTH = 80


def group_json(group: Group, proposals: Sequence[Proposal]) -> dict[str, Any]:
    return {
        "id": group.id,
        "times": group.times,
        "wordings": [{"id": w.id, "text": w.text, "times": w.times} for w in group.wordings],
        "entries": [
            {"id": p.entry.id, "question": p.entry.question, "chosen": p.chosen, "down": p.refused}
            for p in proposals
        ],
    }


def group_text(group: Group, proposals: Sequence[Proposal]) -> str:
    lines = [f"Group {group.id}: asked {'once' if group.times == 1 else f'{group.times} times'}"]
    lines += (f"  {w.times:>3} x {w.text}  [{w.id}]" for w in group.wordings)
    for proposal in proposals:
        counts = {"picked": proposal.chosen, "voted down": proposal.refused}
        signs = "".join(f"  ({sign}: {times})" for sign, times in counts.items() if times)
        lines.append(f"  near entry {_named(proposal.entry)}{signs}")
    return "\n".join(lines)


def decision_text(number: int, approval: Approval, faq: Faq) -> str:
    if approval.action == "dismiss":
        return f"{number}. Wordings dismissed: {len(approval.wordings)}"
    entry = faq.entry(approval.entry_id)
    action = "Added" if approval.action == "add" else "Attached to"
    target = _named(entry) if entry else f"{approval.entry_id}, which is no longer in the FAQ"
    return "\n    ".join([f"{number}. {action} entry {target}", *approval.wordings])


def _named(entry: Entry) -> str:
    return f"{entry.id}: {shorten(entry.question or entry.answer, _WIDTH, placeholder='…')}"
