"""Builds training turns and fits the tracker. Needs the `train` extra."""
