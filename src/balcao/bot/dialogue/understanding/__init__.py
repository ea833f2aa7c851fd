"""From a message to an understood turn. Known phrases come first, then the router and tracker."""

from balcao.bot.dialogue.understanding.interpreter import Interpreter
from balcao.bot.dialogue.understanding.requests import RequestReader

__all__ = ["Interpreter", "RequestReader"]
