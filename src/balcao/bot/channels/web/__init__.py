"""The HTTP server: the REST channel, the chat page and the operator page."""
