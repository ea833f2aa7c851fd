"""The Telegram channel: update -> inbox -> turn -> outbox -> Bot API."""
