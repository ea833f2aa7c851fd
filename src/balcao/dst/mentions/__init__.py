"""Finds the places and values that a text names. The model chooses among them."""
