"""What each simulated person says: rounds of ten turns, each of which books one table."""

import re
from datetime import date, datetime, timedelta

NOW = datetime(2026, 10, 12, 10, 0)
VENUES = "nome,categoria,zona,cozinha\nTasca do Mondego,restaurante,centro,portuguesa\n"
REFERENCE = re.compile(r"\b[A-Z]{2}[2-9][A-Z2-9]{2}[A-Z]\b")
TURNS_IN_A_ROUND = 10
_DAYS = 300


def booked_for(number: int) -> tuple[date, str]:
    """The date and time of the table that a round books. No two rounds share them."""
    day = NOW.date() + timedelta(days=1 + number % _DAYS)
    return day, f"{12 + number // _DAYS}:30"


def round_of(number: int) -> list[str]:
    day, time = booked_for(number)
    return [
        "olá",
        "Como é que crio uma empresa?",
        "obrigado",
        "/ajuda",
        "/recomecar",
        f"Quero reservar mesa na Tasca do Mondego para 2 pessoas no dia {day:%d/%m/%Y} às {time}",
        "/estado",
        "afinal somos 4 pessoas",
        "sim",
        "/start",
    ]
