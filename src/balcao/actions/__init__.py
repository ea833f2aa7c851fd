"""What the bot does: search, book, change and cancel."""
