"""A small model-written FAQ, and misses for it that are stored without a conversation."""

from balcao.bot.messages import Incoming
from balcao.bot.store.turns import add_event

HOURS = "Abrimos de terça a domingo, das 10h às 18h."
TICKETS = "O bilhete custa 6 euros."
FAQ = f"""id;pergunta;resposta;link
horario;Qual é o horário do museu?;{HOURS};https://museu.example/horario
bilhetes;Quanto custa o bilhete?;{TICKETS};
fotos;Posso tirar fotografias?;Sim, sem flash. <b>Tripés</b> <img src=x onerror=alert(1)> não.;
visitas;Há visitas guiadas?;Há uma visita guiada aos sábados, às 11h.;
loja;O museu tem loja?;A loja fica à entrada e vende livros e postais.;
"""


def write_faq(folder, text=FAQ):
    path = folder / "museu.csv"
    path.write_text(text, encoding="utf-8")
    return path


def record(store, text, times=1, kind="miss", entry_id=None, sender="ana"):
    with store.write() as connection:
        for _ in range(times):
            incoming = Incoming("rest", sender, text)
            add_event(connection, incoming, store.settings.local_time(), kind, text, entry_id)
