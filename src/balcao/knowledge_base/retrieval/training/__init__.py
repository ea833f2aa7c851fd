"""Tunes the FAQ encoder, and fits the ranking weights and thresholds."""
