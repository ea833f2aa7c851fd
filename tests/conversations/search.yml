# Finding venues, on the sample pack.
test_cases:
  - test_case: constraints add up
    steps:
      - user: Procuro um restaurante no centro
        bot: Encontrei 5 restaurantes
      - user: que seja barato
        bot: [Tasca do Rouxinol, Forno da Nonna]
        bot_not: Solar da Lampreia
        slot_was_set: [{restaurant-area: centre}, {restaurant-pricerange: cheap}]

  - test_case: more options, until there are none
    steps:
      - user: Procuro um restaurante no centro
      - user: mais opções
        bot: [Lótus Dourado, Sakura do Rio]
        bot_not: Tasca do Rouxinol
      - user: há mais?
        bot: Não tenho mais opções
      - user: o último
        slot_was_set: [{restaurant-name: Sakura do Rio}]

  - test_case: a pick can be changed
    steps:
      - user: Quero comida italiana
      - user: a segunda
        slot_was_set: [{restaurant-name: Trattoria Girassol}]
      - user: afinal prefiro o primeiro
        slot_was_set: [{restaurant-name: Forno da Nonna}]
        slot_was_not_set: [restaurant-bookday]

  - test_case: the cheapest
    steps:
      - user: Preciso de alojamento com estacionamento
      - user: o mais barato
        slot_was_set: [{hotel-name: Hotel Andorinha}]

  - test_case: near the hotel
    steps:
      - user: Quero ficar no Hotel Ponte Serena
      - user: E um restaurante perto do hotel?
        bot: [Do mais próximo do Hotel Ponte Serena, Trattoria Girassol]
        slot_was_not_set: [restaurant-name]

  - test_case: leaving the choice to the bot
    steps:
      - user: Quero um restaurante chinês
      - user: tanto faz
        slot_was_set: [{restaurant-name: Dragão de Jade}]

  - test_case: details come from the data
    steps:
      - user: Fala-me do Museu do Azulejo Partido
      - user: qual é a morada e o telefone?
        bot: [Rua dos Ladrilhos 7, 239 000 022]
      - user: quanto custa a entrada?
        bot: 4 €
      - user: mapa
        bot: openstreetmap.org/?mlat=40.20700

  - test_case: a detail that the data lacks is not invented
    steps:
      - user: Procuro a Tasca do Rouxinol
      - user: a que horas fecha?
        bot: Não tenho informação sobre o horário da Tasca do Rouxinol

  - test_case: a question about a hotel is no new constraint
    steps:
      - user: Procuro o Hotel das Tílias
      - user: tem estacionamento?
        bot: sem estacionamento
        slot_was_set: [{hotel-name: Hotel das Tílias}]
        slot_was_not_set: [hotel-parking]

  - test_case: with no match, the failed constraint is named and an alternative offered
    steps:
      - user: Quero um restaurante japonês no norte
        bot: [Não encontrei, Sem o critério «na zona norte», Sakura do Rio]
      - user: pode ser
        slot_was_set: [{restaurant-name: Sakura do Rio}]

  - test_case: a new constraint lets go of a venue that fails it
    steps:
      - user: Procuro a Tasca do Rouxinol
      - user: Afinal prefiro comida chinesa
        bot: Dragão de Jade
        slot_was_not_set: [restaurant-name]

  - test_case: another venue, with the same booking
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: quero outro restaurante
        bot_not: "• Tasca do Rouxinol"
      - user: "1"
        bot: [Solar da Lampreia, "20:00", 2 pessoas]

  - test_case: attractions are not booked
    steps:
      - user: Quero reservar o Teatro da Lua Nova
        bot: Não faço reservas para atrações
        bookings: []

  - test_case: a constraint that is insisted on is the last to give way
    steps:
      - user: Quero um restaurante japonês no norte
      - user: tem de ser no norte
        bot: [Sem o critério «de cozinha japonesa», Dragão de Jade]

  - test_case: a constraint can be waived
    steps:
      - user: Quero um restaurante italiano no sul
      - user: qualquer zona
        bot: [Forno da Nonna, Trattoria Girassol]

  - test_case: other ways to refuse a value
    steps:
      - user: Hoje não me apetece chinês. Onde posso jantar?
        slot_was_not_set: [restaurant-food]
      - user: no norte
        bot: Cantinho Mineiro
        bot_not: Dragão de Jade

  - test_case: a question about a named venue that the catalogue cannot answer
    steps:
      - user: a tasca do rouxinol tem opcoes sem gluten?
        bot: Não tenho essa informação
      - user: o forno da nonna faz entregas?
        bot: Não tenho essa informação
