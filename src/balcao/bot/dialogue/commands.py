"""The slash commands, which every channel shares."""

from balcao.bot.dialogue.cues import Cue

MENU = {
    "/ajuda": "O que sei fazer",
    "/estado": "O pedido em curso",
    "/reservas": "As suas reservas",
    "/recomecar": "Recomeçar a conversa",
    "/esquecer": "Apagar os seus dados",
}
COMMANDS = {
    "/start": Cue.START,
    "/ajuda": Cue.HELP,
    "/help": Cue.HELP,
    "/estado": Cue.STATUS,
    "/reservas": Cue.LIST,
    "/recomecar": Cue.RESTART,
    "/restart": Cue.RESTART,
    "/cancelar": Cue.CANCEL,
    "/esquecer": Cue.FORGET,
}
