"""Data augmentation of questions."""
