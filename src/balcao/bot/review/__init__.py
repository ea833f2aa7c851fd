"""Learning from use: an operator turns what the bot missed into answers."""
