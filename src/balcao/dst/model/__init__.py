"""The trained tracker: its inputs, its head and the reading of its answers."""
