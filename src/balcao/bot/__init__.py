"""The dialogue manager, its store, its channels and the command line."""
