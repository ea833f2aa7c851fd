"""A seeded user who pursues the goals of labelled dialogues, in those dialogues' words."""
