"""The Portuguese words for each slot value. The first is the one to show; the rest are read."""

Words = dict[str, tuple[str, ...]]


def _table(text: str) -> Words:
    rows = (line.strip().split(": ") for line in text.strip().splitlines())
    return {value: tuple(words.split(", ")) for value, words in rows}


AREAS = _table("""
    centre: centro, central, baixa
    north: norte
    south: sul
    east: este, leste, nascente
    west: oeste, ocidental, poente
""")
PRICES = _table("""
    cheap: barato, económico, econômico, em conta, baratinho, acessível, low cost
    moderate: moderado, médio, razoável, intermédio, intermediário, mediano
    expensive: caro, de luxo, luxuoso, chique, requintado, sofisticado
""")
YES_NO = _table("""
    yes: sim
    no: não
""")
DAYS = _table("""
    monday: segunda-feira
    tuesday: terça-feira
    wednesday: quarta-feira
    thursday: quinta-feira
    friday: sexta-feira
    saturday: sábado
    sunday: domingo
""")
LODGINGS = _table("""
    hotel: hotel, hotéis
    guesthouse: residencial, residenciais, pousada, pensão, pensões, casa de hóspedes, guest house, guesthouse, hospedaria, alojamento local, albergaria, estalagem
""")  # noqa: E501
SIGHTS = _table("""
    architecture: arquitetura, arquitectura, arquitetónico, monumento, igreja
    boat: barco, passeio de barco, navegação
    cinema: cinema, filme
    college: faculdade, colégio, universidade
    concerthall: sala de concertos, concerto, sala de espetáculos, casa de shows
    entertainment: entretenimento, diversão, diversões
    multiple sports: desporto, múltiplos desportos, vários desportos, desportivo, esporte
    museum: museu, galeria, exposição, exposições
    nightclub: discoteca, clube noturno, boate, balada, casa noturna
    park: parque, jardim, jardins
    swimmingpool: piscina, nadar
    theatre: teatro
""")
FOODS = _table("""
    afghan: afegã, afegão
    african: africana
    afternoon tea: chá da tarde
    american: americana
    argentinian: argentina
    asian oriental: asiática, oriental, oriental asiática, asiática oriental
    australian: australiana
    austrian: austríaca
    barbecue: churrasco, churrasqueira, churrascaria, grelhados
    basque: basca
    belgian: belga
    brazilian: brasileira
    british: britânica, inglesa
    canapes: canapés
    cantonese: cantonesa
    caribbean: caribenha, das Caraíbas
    catalan: catalã, catalão
    chinese: chinesa
    corsica: corsa, da Córsega, córsega
    creative: criativa
    cuban: cubana
    danish: dinamarquesa
    eastern european: da Europa de Leste, da Europa Oriental, do leste europeu
    european: europeia
    french: francesa
    fusion: de fusão
    gastropub: gastropub
    german: alemã, alemão
    greek: grega
    halal: halal
    hungarian: húngara
    indian: indiana
    indonesian: indonésia
    international: internacional, internacionais
    irish: irlandesa
    italian: italiana, pizza, piza, pizzaria
    jamaican: jamaicana
    japanese: japonesa, sushi, japa
    korean: coreana
    kosher: kosher
    lebanese: libanesa
    malaysian: malaia
    mediterranean: mediterrânica, mediterrânea
    mexican: mexicana
    middle eastern: do Médio Oriente, do Oriente Médio, árabe
    modern american: americana moderna
    modern eclectic: eclética moderna
    modern european: europeia moderna, moderna europeia, europa moderna
    modern global: global moderna
    molecular gastronomy: gastronomia molecular, molecular
    moroccan: marroquina
    north african: norte-africana, do Norte de África
    north american: norte-americana
    north indian: do norte da Índia
    panasian: pan-asiática, panasiática
    persian: persa
    peruvian: peruana
    polish: polaca, polonesa
    polynesian: polinésia
    portuguese: portuguesa
    romanian: romena
    russian: russa
    scandinavian: escandinava
    scottish: escocesa
    seafood: marisco, marisqueira, frutos do mar
    singaporean: de Singapura
    south african: sul-africana
    south indian: do sul da Índia
    spanish: espanhola, espanhol, espanhóis, tapas
    steakhouse: de bifes, steakhouse
    swedish: sueca
    swiss: suíça
    thai: tailandesa
    traditional: tradicional
    turkish: turca, kebab
    tuscan: toscana
    unusual: invulgar, incomum
    vegan: vegana, vegan
    vegetarian: vegetariana
    venetian: veneziana
    vietnamese: vietnamita
    welsh: galesa
    world: do mundo, mundial
""")
