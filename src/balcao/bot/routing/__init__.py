"""Decides whether a message is a question for the FAQ, a booking turn, small talk or none."""

from balcao.bot.routing.context import Context
from balcao.bot.routing.router import Router, Routing

__all__ = ["Context", "Router", "Routing"]
