"""The Rasa action server. Each action is one of the bot's own turns."""
