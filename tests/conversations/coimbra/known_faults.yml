# Kinds of fault that other bots have had, on the real data. The clock is Monday 2026-10-12, 10:00.
test_cases:
  - test_case: weekday or ordinal
    steps:
      - user: Quero um restaurante italiano no centro
      - user: Fico com a segunda, para segunda.
        slot_was_set: [{restaurant-name: Fixepizza}, {restaurant-bookday: monday}]

  - test_case: a verb read as a weekday
    steps:
      - user: O hotel tem de ter estacionamento.
        slot_was_set: [{hotel-parking: "yes"}]
        slot_was_not_set: [hotel-bookday]

  - test_case: spellings of a day
    steps:
      - {user: Comboio na terça, slot_was_set: [{train-day: tuesday}]}
      - {user: comboio na terca, sender: b, slot_was_set: [{train-day: tuesday}]}
      - {user: Comboio na 3.ª feira, sender: c, slot_was_set: [{train-day: tuesday}]}

  - test_case: a time read as a length
    steps:
      - user: Mesa para almoçar às 13 horas.
        slot_was_set: [{restaurant-booktime: "13:00"}]
        slot_was_not_set: [restaurant-bookpeople]

  - test_case: month first
    steps:
      - user: Entro no hotel a 03/11.
        bot: 3 de novembro
        slot_was_set: [{hotel-bookday: tuesday}]

  - test_case: half of a phrase
    steps:
      - user: Vou de comboio depois de amanhã.
        bot: 14 de outubro
        slot_was_set: [{train-day: wednesday}]

  - test_case: noon
    steps:
      - user: Mesa ao meio-dia e meia.
        slot_was_set: [{restaurant-booktime: "12:30"}]

  - test_case: hour by context
    steps:
      - user: Jantar às oito.
        slot_was_set: [{restaurant-booktime: "20:00"}]

  - test_case: Brazilian number words
    steps:
      - user: Mesa para um às dezenove.
        slot_was_set: [{restaurant-bookpeople: 1}, {restaurant-booktime: "19:00"}]

  - test_case: two numbers, one slot
    steps:
      - user: Hotel por três noites para duas pessoas.
        slot_was_set: [{hotel-bookstay: 3}, {hotel-bookpeople: 2}]

  - test_case: names that look like values
    steps:
      - user: Mesa no Sete para oito, na quinta.
        slot_was_set:
          - restaurant-name: Sete Restaurante
          - restaurant-bookpeople: 8
          - restaurant-bookday: thursday
      - user: Um quarto na Quinta das Lágrimas
        slot_was_set: [{hotel-name: Hotel Quinta das Lagrimas}]
        slot_was_not_set: [hotel-bookday]

  - test_case: a value leaks into the next task
    steps:
      - user: Mesa para 2 no Loggia amanhã às 20h
      - user: sim
      - user: Preciso de um comboio para Aveiro.
        slot_was_set: [{train-destination: Aveiro}]
        slot_was_not_set: [train-leaveat, train-arriveby, train-day, train-bookpeople]

  - test_case: a value that should carry
    steps:
      - user: Mesa para 2 no Loggia na sexta às 20h
      - user: sim
      - user: E um táxi do hotel para lá, a tempo do jantar.
        slot_was_set: [{taxi-destination: Loggia}, {taxi-arriveby: "20:00"}]
      - user: Hotel Oslo
      - user: sim
        bookings: [{domain: restaurant}, {domain: taxi, date: 2026-10-16, time: "20:00"}]

  - test_case: a control phrase taken as a value
    steps:
      - user: Quero reservar um hotel
      - user: Deixa estar, já não quero.
        bot: desisti
        slot_was_not_set: [hotel-name]

  - test_case: negation ignored
    steps:
      - user: Mesa para 2 no Loggia amanhã às 20h
      - user: Não reserves ainda.
        bot: não registei nada
        bookings: []

  - test_case: a yes with a change
    steps:
      - user: Mesa para 2 no Loggia amanhã às 20h
      - user: Sim, só que às 21h.
        bot: ["21:00", Confirma?]
        bookings: []
      - user: sim
        bookings: [{time: "21:00"}]

  - test_case: a refused value
    steps:
      - user: Quero jantar, mas italiano não.
        bot_not: italiana
        slot_was_not_set: [restaurant-food]
      - user: no centro
        bot_not: italiana

  - test_case: sure of the route, unsure of the answer
    steps:
      - user: Que licença preciso para ter um dragão?
        bot_not: "Fonte:"

  - test_case: a stored question that several entries share
    steps:
      - user: Como consultar o relatório
        faq: {decision: suggest}
      - user: a segunda
        faq: {decision: answer, question: Como consultar o relatório}

  - test_case: FAQ words that look like a booking
    steps:
      - user: Posso vender álcool no meu restaurante?
        route: faq
      - user: /estado
        bot: Não há nenhum pedido

  - test_case: an edited message
    steps:
      - user: Mesa no Loggia amanhã às 20h
      - user: somos 3
      - {user: somos 5, kind: edit, slot_was_set: [{restaurant-bookpeople: 5}]}
      - {user: sim, kind: edit, bookings: []}
      - user: sim
      - {user: somos 6, kind: edit}
      - user: sim
        bookings: [{people: 6}]

  - test_case: not text
    steps:
      - user: Mesa no Loggia amanhã às 20h
      - {user: "", kind: media, bot: Só consigo ler}
      - user: Ainda estás aí?
        bot: [Estou aqui, Para quantas pessoas?]
        slot_was_set: [{restaurant-name: Loggia}]

  - test_case: suggestions arrive as buttons
    steps:
      - user: licença
        faq: {decision: suggest}
        buttons: [Nenhuma destas]
      - user: "1"
        faq: {decision: answer}

  - test_case: markup in text
    steps:
      - user: Procuro o hotel Sol_Mar 4*
        bot: Não conheço «Sol_Mar

  - test_case: a double tap
    steps:
      - user: Mesa para 2 no Loggia amanhã às 20h
      - press: Confirmar
      - press: Confirmar
      - user: Confirmar
        bookings: [{name: Loggia}]
