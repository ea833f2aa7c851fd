"""Rewrites a text as someone else might type it: other words, abbreviations, no capitals, typos."""

import re
from random import Random

from balcao.dst.variants import LONG_WORD
from balcao.language.text import fold

SWAP_RATE = 0.25
_ALIKE = """comboio=trem, comboios=trens, bilhete=passagem, bilhetes=passagens, táxi=carro,
    por favor=pf/sff/pfv/se faz favor/por gentileza, para=pra/p/para, que=q, não=n, também=tb/tbm,
    estou à procura de=procuro/estou procurando/tô procurando/ando à procura de/queria,
    gostaria de=queria/quero/gostava de, preciso de=preciso/quero/necessito de, obrigado=obg/valeu,
    sítio=lugar/local, lugar=sítio/local, zona=região/área/parte, área=zona/região, apanhar=pegar,
    estacionamento=garagem/parque de estacionamento/vaga, wifi=wi-fi/internet/net, internet=wifi,
    reservar=marcar, reserve=marque/reserva, reserva=marcação, partir=sair, sair=partir, parta=saia,
    noites=diárias/dias, gratuito=grátis, morada=endereço, comida=cozinha/culinária,
    ótimo=legal/fixe/excelente/perfeito, alojamento=hospedagem, encontrar=achar/arranjar"""
_SWAPS = {
    word.strip(): others.split("/") for word, others in (p.split("=") for p in _ALIKE.split(","))
}
_SWAPPED = re.compile(rf"\b(?:{'|'.join(_SWAPS)})\b", re.I)
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_PUNCTUATION = re.compile(r"[,.?!](?!\d)")


def retype(text: str, rng: Random) -> str:
    def swap(match: re.Match[str]) -> str:
        return rng.choice(_SWAPS[match[0].lower()]) if rng.random() < SWAP_RATE else match[0]

    text = _SWAPPED.sub(swap, text)
    if rng.random() < 0.4:
        text = text.lower()
    if rng.random() < 0.15:
        text = _PUNCTUATION.sub("", text)
    return _mistype(text, rng, rng.choice((0, 0, 0.05, 0.15)))


def _mistype(text: str, rng: Random, rate: float) -> str:
    """Drop, double, swap or mistype one letter in this share of the words of four or more."""

    def typo(match: re.Match[str]) -> str:
        word = match[0]
        if rng.random() >= rate:
            return word
        at = rng.randrange(1, len(word))
        spot = _KEYBOARD.find(fold(word[at]))
        beside = _KEYBOARD[max(spot - 1, 0) : spot + 2].replace(" ", "") or word[at]
        pairs = (word[at - 1], word[at - 1 : at + 1] + word[at], word[at] + word[at - 1])
        pair = rng.choice((*pairs, word[at - 1] + rng.choice(beside)))
        return word[: at - 1] + pair + word[at + 1 :]

    return LONG_WORD.sub(typo, text)
