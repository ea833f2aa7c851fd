"""The tracker of Pais et al. (PROPOR 2024): one question a slot, put to a pretrained QA model."""

from balcao.dst.paper.tracker import load_paper_tracker

__all__ = ["load_paper_tracker"]
