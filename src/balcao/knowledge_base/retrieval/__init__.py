"""Finds the stored answer to a question, and decides how sure of it to be."""

from balcao.knowledge_base.retrieval.faq import Faq
from balcao.knowledge_base.retrieval.results import Candidate, Decision, FaqResult

__all__ = ["Candidate", "Decision", "Faq", "FaqResult"]
