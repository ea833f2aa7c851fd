# Trains and taxis, on the sample pack.
test_cases:
  - test_case: a train, step by step
    steps:
      - user: Preciso de um comboio para Lisboa
      - press: Coimbra
      - user: amanhã
        bot: "07:15"
      - user: o segundo
      - user: quanto custa?
        bot: não inclui os preços
      - user: sim
      - user: "2"
      - user: sim
        bot: não é um bilhete
        bookings: [{domain: train, date: 2026-10-13, time: "09:15", people: 2}]

  - test_case: a train with everything gets the summary at once
    steps:
      - user: Reserva 2 bilhetes de comboio de Coimbra para Pombal na sexta depois das 11h
        bot: ["11:15", Confirma?]
      - user: sim
        bookings: [{date: 2026-10-16, time: "11:15", people: 2}]

  - test_case: arriving by a time, and earlier trains
    steps:
      - user: Comboio de Aveiro para Pombal amanhã, para chegar até às 12h
        bot: "11:40"
        bot_not: "14:40"
        slot_was_set: [{train-arriveby: "12:00"}]
      - user: mais tarde
        bot: "14:40"

  - test_case: a train is picked by its time
    steps:
      - user: Comboios de Coimbra para Pombal amanhã
      - user: o das 9:15
        bot: Quer reservar lugar

  - test_case: trains that have left are not offered
    steps:
      - user: Comboios de Coimbra para Pombal hoje
        bot: "11:15"
        bot_not: "09:15"

  - test_case: an unknown station stays as written
    steps:
      - user: Quero um comboio
      - user: Narnia
        bot: Não conheço a estação «Narnia»
        slot_was_set: [{train-destination: Narnia}]

  - test_case: the way back
    steps:
      - user: Reserva 2 bilhetes de comboio de Coimbra para Pombal na sexta depois das 11h
      - user: sim
      - user: e o regresso no domingo?
        bot: Pombal → Coimbra
        slot_was_not_set: [train-leaveat]

  - test_case: a taxi for today, to an address
    steps:
      - user: chama um táxi
      - user: Hotel Andorinha
      - user: Rua da Sofia 12
      - user: às 15h
        bot: [Não conheço «Rua da Sofia 12», 12 de outubro]
      - user: sim
        bookings: [{domain: taxi, date: 2026-10-12, time: "15:00"}]

  - test_case: a taxi takes the day of the booking that it serves
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol na sexta às 20h
      - user: sim
      - user: Quero um táxi do restaurante para o Hotel Andorinha às 22h30
      - user: sim
        bookings: [{domain: restaurant}, {domain: taxi, date: 2026-10-16, time: "22:30"}]

  - test_case: a taxi does not guess the hotel
    steps:
      - user: Um táxi do hotel para a Tasca do Rouxinol às 19h
        bot: De onde parte o táxi?

  - test_case: an earlier taxi's time does not colour the next one's
    steps:
      - user: Táxi do Hotel Andorinha para a Tasca do Rouxinol às 18h
      - user: sim
      - user: Táxi do Hotel Andorinha para a estação amanhã às 7
        bot: ["07:00", Estação de Coimbra]

  - test_case: a return needs no conjunction, in a sentence
    steps:
      - user: comboio de Coimbra para o Porto, ida sexta volta domingo, 2 pessoas
        bot: 16 de outubro
      - user: "1"
      - user: sim
        bot: [Porto → Coimbra, 18 de outubro]
        bookings: [{date: 2026-10-16, people: 2}]

  - test_case: a return needs no conjunction, in bare words
    steps:
      - user: comboio coimbra porto ida sexta volta domingo 2 pessoas
        bot: 16 de outubro
      - user: "1"
      - user: sim
        bot: [Porto → Coimbra, 18 de outubro]
        bookings: [{date: 2026-10-16, people: 2}]
