"""Dialogue state tracking: the slot schema, the trackers, their training and scoring."""
