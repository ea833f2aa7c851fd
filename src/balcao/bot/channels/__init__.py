"""The ways in which people reach the bot. A channel only translates."""
