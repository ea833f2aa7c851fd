"""Runs conversations through the whole bot: scripted, replayed from a corpus, or simulated."""
