# Making bookings, on the sample pack. The clock is Monday 2026-10-12, 10:00.
test_cases:
  - test_case: a message with everything takes one yes
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
        bot: [na Tasca do Rouxinol, 13 de outubro de 2026, "20:00", 2 pessoas]
        bookings: []
      - user: sim
        bot: [Pedido registado, falta a confirmação]
        bookings:
          - {domain: restaurant, name: Tasca do Rouxinol, date: 2026-10-13, time: "20:00", people: 2, status: requested}
        slot_was_set: [{restaurant-bookday: tuesday}, {restaurant-booktime: "20:00"}]
      - user: sim
        bookings: [{people: 2}]

  - test_case: a table, one bare answer at a time
    steps:
      - user: quero reservar no forno da nonna
      - user: sexta
      - user: 8 e meia
      - user: "4"
      - user: pode ser
        bookings: [{name: Forno da Nonna, date: 2026-10-16, time: "20:30", people: 4}]

  - test_case: a room, in Brazilian Portuguese
    steps:
      - user: oi, preciso de uma pousada barata no centro pra duas pessoas
        bot: Residencial Cotovia
      - user: de sexta a domingo
        bot: [2 noites, 2 pessoas]
      - user: beleza
        bookings: [{domain: hotel, date: 2026-10-16, nights: 2, people: 2}]

  - test_case: a stay's last day counts from its first
    steps:
      - user: Quarto para 2 no Hotel Andorinha a 20 de dezembro
      - user: até dia 23
        bot: 3 noites

  - test_case: only an explicit yes books
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim, se tiver esplanada
        bookings: []
      - user: sim?
        bookings: []
      - user: obrigado
        bookings: []
      - user: talvez
        bookings: []
      - user: continuar
        bookings: []
      - user: Sim, pode confirmar, obrigada!
        bookings: [{people: 2}]

  - test_case: a no, then what to change
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: não
        bot: não registei nada
      - user: a hora
        bot: A que horas?
      - user: "21"
        bot: ["21:00", 2 pessoas]
        bookings: []

  - test_case: the button of an older summary does nothing
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: Quero um hotel barato
      - press: Confirmar
        bot: já não está ativo
        bookings: []

  - test_case: a repeated yes does not book a task that was interrupted
    steps:
      - user: Quarto para 2 no Hotel Andorinha amanhã, 1 noite
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
        bot: Ficou a meio
      - user: sim
        bookings: [{domain: restaurant}]
      - user: sim
        bookings: [{domain: restaurant}, {domain: hotel}]

  - test_case: the same request is not booked twice
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
        bot: já está registado
      - user: sim
        bookings: [{people: 2}]

  - test_case: a second table inherits nothing from the first
    steps:
      - user: Mesa para 6 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: Quero reservar também no Forno da Nonna
        bot: Para que dia?
        slot_was_not_set: [restaurant-bookpeople, restaurant-booktime, restaurant-bookday]

  - test_case: the same day and people are carried on request
    steps:
      - user: Mesa para 3 na Tasca do Rouxinol dia 20 de novembro às 20h
      - user: sim
      - user: Quarto no Hotel Andorinha no mesmo dia, para as mesmas pessoas, 2 noites
        bot: [20 de novembro, 2 noites, 3 pessoas]

  - test_case: two requests in one message are dealt with in turn
    steps:
      - user: Quero um quarto no Hotel Andorinha amanhã por 2 noites para 2 pessoas e um restaurante chinês
        bot: [Hotel Andorinha, A seguir trato do restaurante]
      - user: sim
        bot: Dragão de Jade
        bookings: [{domain: hotel}]

  - test_case: a yes, and a further request
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: Sim. E preciso também de um comboio para Aveiro.
        bot: De que estação parte?
        bookings: [{domain: restaurant}]

  - test_case: dropping one task for another
    steps:
      - user: Quero um hotel barato para 2
      - user: Esquece o hotel, quero um restaurante italiano
        bot: Forno da Nonna
        slot_was_not_set: [hotel-pricerange]

  - test_case: a needed value cannot be skipped
    steps:
      - user: Mesa na Tasca do Rouxinol amanhã às 20h
      - user: tanto faz
        bot: [Preciso dessa informação, Para quantas pessoas?]

  - test_case: the past is refused
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol ontem às 20h
        bot: [já passou, Para que dia?]
      - user: hoje às 9 da manhã
        bot: [já passou, A que horas?]

  - test_case: a time that passes before the yes is refused
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol na segunda às 13h
      - now: 2026-10-12T14:00
      - user: sim
        bot: já passou
        bookings: []

  - test_case: today's weekday is next week's once the time has passed
    now: 2026-10-12T22:00
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol na segunda às 20h
        bot: 19 de outubro

  - test_case: an impossible date is refused
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol a 31 de novembro às 20h
        bot: [Essa data não existe, Para que dia?]

  - test_case: absurd sizes are refused
    steps:
      - user: Mesa para 5000 pessoas na Trattoria Girassol amanhã às 20h
        bot: Só aceito pedidos de 1 a
      - user: Quarto no Hotel Andorinha amanhã para 2 pessoas, 400 noites
        bot: [Só aceito estadias, Quantas noites?]

  - test_case: capacity is never exceeded
    steps:
      - user: Mesa para 9 pessoas no Sakura do Rio amanhã às 20h
        bot: só tem capacidade para 8 pessoas
      - user: "6"
      - {user: Mesa para 6 pessoas no Sakura do Rio amanhã às 20h, sender: rui}
      - {user: sim, sender: rui}
      - user: sim
        bot: já não tem lugar
        bookings: []
      - user: então às 13h
      - user: sim
        bookings: [{time: "13:00", people: 6}]

  - test_case: a correction that names the old value
    steps:
      - user: mesa na tasca do rouxinol sexta 20h 2 pessoas
      - user: nao e as 20, e as 19h
      - user: não são 2, são 3
      - user: sim
        bookings: [{time: "19:00", people: 3}]

  - test_case: a party of one, in everyday words
    steps:
      - user: Mesa na Tasca do Rouxinol amanhã às 20h
      - user: só eu
        bot: [1 pessoa, Confirma?]

  - test_case: putting off the answer changes nothing
    steps:
      - user: mesa na tasca do rouxinol pra 2, sexta as 20h
      - user: confirmo amanha
        bot: não registei nada
      - user: continuar
        bot: [16 de outubro, "20:00"]
      - user: amanha eu confirmo
        bot: não registei nada
      - user: continuar
        bot: [16 de outubro, "20:00"]
      - user: te confirmo sabado
        bot: não registei nada
      - user: continuar
        bot: [16 de outubro, "20:00"]
      - user: digo-lhe amanhã às 10h
        bot: não registei nada
      - user: continuar
        bot: [16 de outubro, "20:00"]
      - user: confirmo daqui a uma hora
        bot: não registei nada
      - user: continuar
        bot: [16 de outubro, "20:00"]
      - user: confirmo para amanha
        bot: 13 de outubro
      - user: sim, mas sabado
        bot: 17 de outubro
        bookings: []

  - test_case: no number of oks books a refused table
    steps:
      - user: mesa na tasca do rouxinol pra 2, sexta as 20h
      - user: nao
      - user: ok
        bot_not: Confirma?
      - user: tá
        bot_not: Confirma?
      - user: O que é o Pix?
      - user: ok
        bookings: []
      - user: sim
        bookings: [{people: 2}]

  - test_case: a correction within a message stands
    steps:
      - user: mesa na tasca do rouxinol pra 4 sexta as 20h, afinal somos 6
        bot: [6 pessoas, 16 de outubro]
      - user: pra 3, aliás 5, às 21h, ou melhor, às 19h30
        bot: [5 pessoas, "19:30"]

  - test_case: a correction at the end of a long message stands
    steps:
      - user: >-
          Queria mesa na tasca do rouxinol pra 4 sexta as 20h. A minha familia vem visitar-me.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Afinal somos 6 e e no sabado.
        bot: [6 pessoas, 17 de outubro, "20:00"]
