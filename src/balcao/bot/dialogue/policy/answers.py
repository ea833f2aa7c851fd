"""The four outcomes of a question, and what may follow one: a choice, the rest, a vote."""

import re

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import BREAK, Offer, Say, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.events import Chosen, Miss, Vote
from balcao.bot.dialogue.policy import flow
from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.state import Choice
from balcao.bot.dialogue.turn import Question, Understood, World
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval import Candidate, Decision, FaqResult

FIRST_PART = 900
LATER_PART = 2000
# A part runs on to the end rather than leave less than this.
MIN_REST = 300
MAX_KEPT_QUESTION = 500

_ENDS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"\n|(?<=[.!?;])\s", r"\s")]


def answer(step: Step, turn: Understood, world: World) -> Step | None:
    if turn.route not in ("faq", "out_of_domain"):
        return None
    first, *others = turn.questions
    step = _each(step, turn, world, buttons=True) if others else _only(step, first, turn, world)
    return changed(step, faq=first.result)


def in_passing(step: Step, turn: Understood, world: World) -> Step:
    """Reply to the questions of a message that also makes a request."""
    if not turn.questions:
        return step
    step = _each(step, turn, world, buttons=False)
    return changed(step, faq=turn.questions[0].result).add(BREAK)


def follow_up(step: Step, turn: Understood, world: World) -> Step | None:
    choice = turn.choice
    if not choice or turn.route != "faq":
        return None
    if choice.cue is Cue.NEITHER:
        return step.say("faq.rejected").set(misses=step.state.misses + 1)
    entry = world.faq.entry(choice.argument)
    if not entry:
        return step.say("faq.gone")
    if choice.cue in (Cue.UP, Cue.DOWN):
        step = step.record(Vote(choice.question, entry.id, choice.cue is Cue.UP))
        return step.say(f"faq.voted_{choice.cue}")
    if choice.cue is Cue.ENTRY:
        step = step.record(Chosen(choice.question, entry.id))
    result = FaqResult(Decision.ANSWER, entry.source, (Candidate(entry, 1.0, entry.question),))
    step = changed(step, faq=result)
    return _give(step, entry, choice.question, choice.offset, world, not flow.will_resume(step))


def _only(step: Step, question: Question, turn: Understood, world: World) -> Step:
    """Reply to a message that is one question."""
    result, text = question.result, question.text[:MAX_KEPT_QUESTION]
    decision = result.decision if result and turn.route == "faq" else Decision.NONE
    if result and decision is Decision.ANSWER:
        return _give(step, result.candidates[0].entry, text, 0, world, not flow.will_resume(step))
    step = step.record(Miss(question.text))
    if result and decision is Decision.SUGGEST:
        return _suggest(step, result, text)
    step = step.set(misses=step.state.misses + 1, topic=None)
    if turn.route == "faq":
        return _refer(step, result, world)
    return step.say("talk.out_of_domain" + ("_briefly" if step.state.route == "booking" else ""))


def _each(step: Step, turn: Understood, world: World, *, buttons: bool) -> Step:
    """Reply to each question, naming those with no answer. Only the last can have buttons."""
    for question in turn.questions:
        result, text = question.result, question.text[:MAX_KEPT_QUESTION]
        step, last = step.add(BREAK), buttons and question is turn.questions[-1]
        if result and result.decision is Decision.ANSWER:
            entry = result.candidates[0].entry
            step = _give(step, entry, text, 0, world, last and not flow.will_resume(step))
            continue
        step = step.record(Miss(question.text)).say("faq.as_for", question=text)
        if last and result and result.decision is Decision.SUGGEST:
            step = _suggest(step, result, text)
        elif result and result.decision is Decision.SUGGEST:
            step = step.say("faq.similar").add(*_listed(result))
        else:
            step = _refer(step, result, world)
    return step


def _refer(step: Step, result: FaqResult | None, world: World) -> Step:
    """Say that there is no answer, and who may have one."""
    if result and result.source and result.decision is Decision.REFER:
        source = world.faq.source(result.source)
        if source.service:
            wording = "faq.refer_link" if source.link else "faq.refer"
            return step.say(wording, service=source.service, link=source.link)
    return step.say("faq.none")


def _suggest(step: Step, result: FaqResult, text: str) -> Step:
    offers = [Offer(c.label, Choice(Cue.ENTRY, c.entry.id, text)) for c in result.choices]
    step = step.say("faq.suggest" if len(offers) > 1 else "faq.suggest_one")
    step = step.add(*_listed(result))
    neither = Offer(Say("button.none_of_these"), Choice(Cue.NEITHER, question=text))
    return step.ask(prompts.SUGGEST, None, [*offers, neither])


def _listed(result: FaqResult) -> list[Say]:
    return [Say("faq.suggestion", {"label": choice.label}) for choice in result.choices]


def _give(step: Step, entry: Entry, text: str, start: int, world: World, buttons: bool) -> Step:
    """A part of an answer. Before a task's question it has no buttons: numbers would clash."""
    end = _part_end(entry.answer, start)
    part = entry.answer[start:end].strip()
    wording = "faq.answer" if entry.question and not start else "faq.text"
    step = step.say(wording, question=entry.question, text=part).set(topic=entry.id)
    choices = [Choice(cue, entry.id, text) for cue in (Cue.UP, Cue.DOWN)]
    if end < len(entry.answer):
        choices.insert(0, Choice(Cue.READ_MORE, entry.id, text, end))
        step = step if buttons else step.say("faq.continues")
    if entry.source and not start:
        source = world.faq.source(entry.source)
        link = entry.link or source.link
        if link:
            step = step.say("faq.source_link", source=source.name, link=link)
        elif all(path.stem != source.name for path in world.settings.faq):  # not a file's name
            step = step.say("faq.source", source=source.name)
    if not buttons:
        return changed(step, unlisted=(*step.unlisted, *choices))
    return changed(step, offers=tuple(Offer(Say(f"button.{c.cue}"), c) for c in choices))


def _part_end(answer: str, start: int) -> int:
    """Where a part ends: at a paragraph if there is one in its second half, else a sentence."""
    size = LATER_PART if start else FIRST_PART
    if len(answer) - start <= size + MIN_REST:
        return len(answer)
    for pattern in _ENDS:
        if ends := [
            found.end() for found in pattern.finditer(answer, start + size // 2, start + size)
        ]:
            return ends[-1]
    return start + size
