"""A small model-written FAQ of a campsite, a field that no shipped model has seen."""

import csv

from balcao.knowledge_base.entries import Entry

CAMPSITE = [
    Entry(identifier, question, answer, "campismo")
    for identifier, question, answer in [
        ("tenda", "Como alugo uma tenda?", "Peça a tenda na receção; entregamo-la montada."),
        ("tenda-preco", "Quanto custa alugar uma tenda?", "Uma tenda custa 12 € por noite."),
        ("canoa", "Como alugo uma canoa?", "As canoas levantam-se no cais, com colete."),
        ("canoa-preco", "Quanto custa alugar uma canoa?", "Uma canoa custa 7 € por hora."),
        ("fogo", "É permitido fazer fogueiras?", "Só nos grelhadores de pedra, até às 22h."),
        ("duche", "Os balneários têm água quente?", "Sim, das 7h às 23h, sem fichas."),
        ("caravana", "As autocaravanas têm eletricidade?", "Cada alvéolo tem uma tomada de 10 A."),
        (
            "licenca",
            "Como obtenho a Carta Nacional de Campista (CNC)?",
            "Peça-a no seu clube, com uma fotografia.",
        ),
    ]
]


def write_faq(path, entries):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(entry.id, entry.question, entry.answer) for entry in entries]
        csv.writer(file).writerows([("id", "pergunta", "resposta"), *rows])
    return path
