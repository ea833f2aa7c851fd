"""What an operator does in a review, from the command line or from the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from balcao.bot.review import approvals
from balcao.bot.review.approvals import Approval, digest
from balcao.bot.review.groups import Group, Vectors, group_wordings
from balcao.bot.review.misses import Wording, open_wordings
from balcao.bot.review.refusal import RefusedError
from balcao.bot.store import Store
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.faq.ids import with_ids
from balcao.knowledge_base.retrieval import Faq
from balcao.language.text import clean, words

MAX_QUESTION_CHARACTERS = 500
MAX_ANSWER_CHARACTERS = 4000


@dataclass(frozen=True, slots=True)
class Desk:
    """Each decision takes the ids of groups or of single wordings, and returns its number."""

    store: Store
    faq: Faq
    """With the standing decisions in it."""
    vectors: Vectors = field(default_factory=dict)

    def groups(self) -> list[Group]:
        return group_wordings(self._waiting(), self.faq, self.vectors)

    def attach(self, ids: Sequence[str], entry_id: str) -> int:
        if self.faq.entry(entry_id) is None:
            raise RefusedError(
                f"The FAQ has no entry with the id {entry_id!r}.",
                "Essa entrada já não está na FAQ.",
            )
        return self._record(Approval("attach", self._texts(ids), entry_id))

    def add(
        self, ids: Sequence[str], question: str, answer: str, source: str = "", link: str = ""
    ) -> int:
        question, answer, source, link = map(clean, (question, answer, source, link))
        if not words(question) or len(question) > MAX_QUESTION_CHARACTERS:
            raise RefusedError(
                f"Give a question of at most {MAX_QUESTION_CHARACTERS} characters.",
                f"Escreva uma pergunta com até {MAX_QUESTION_CHARACTERS} caracteres.",
            )
        if not answer or len(answer) > MAX_ANSWER_CHARACTERS:
            raise RefusedError(
                f"Give an answer of at most {MAX_ANSWER_CHARACTERS} characters.",
                f"Escreva uma resposta com até {MAX_ANSWER_CHARACTERS} caracteres.",
            )
        if link and not link.lower().startswith(("http://", "https://")):
            raise RefusedError(
                "The link must start with http:// or https://.",
                "O link tem de começar por http:// ou https://.",
            )
        entry_id = with_ids([Entry("", question, answer)])[0].id  # as it would be in a file
        if self.faq.is_stored(question) or self.faq.entry(entry_id):
            raise RefusedError(
                "The FAQ already has that question. Attach the group to its entry.",
                "A FAQ já tem essa pergunta. Procure a entrada e associe-lhe o grupo.",
            )
        texts = self._texts(ids)
        source = source or self._usual_source()
        return self._record(Approval("add", texts, entry_id, question, answer, source, link))

    def dismiss(self, ids: Sequence[str]) -> int:
        return self._record(Approval("dismiss", tuple(map(digest, self._texts(ids)))))

    def changed_entries(self) -> list[Entry]:
        """The entries that decisions made or extended, as they now stand."""
        with self.store.read() as connection:
            added = approvals.additions(connection)
        return [entry for addition in added if (entry := self.faq.entry(addition.id))]

    def _usual_source(self) -> str:
        sources = list(self.faq.sources)
        return sources[0] if len(sources) == 1 else self.store.settings.name

    def _waiting(self) -> list[Wording]:
        with self.store.read() as connection:
            return open_wordings(connection, self.faq)

    def _texts(self, ids: Sequence[str]) -> tuple[str, ...]:
        if not ids:
            raise RefusedError("Choose at least one question.", "Marque pelo menos uma pergunta.")
        waiting = self._waiting()
        known: dict[str, Sequence[Wording]] = {wording.id: [wording] for wording in waiting}
        if set(ids) - known.keys():
            groups = group_wordings(waiting, self.faq, self.vectors)
            known |= {group.id: group.wordings for group in groups}
        if unknown := [name for name in ids if name not in known]:
            raise RefusedError(
                f"Nothing in review has the id {unknown[0]!r}. It has been decided, "
                "or its group has changed. List the misses again.",
                "Uma dessas perguntas já foi decidida. Abra a lista de novo.",
            )
        return tuple(dict.fromkeys(wording.text for name in ids for wording in known[name]))

    def _record(self, approval: Approval) -> int:
        with self.store.write() as connection:
            return approvals.record(connection, approval)
