# Other ways to say it, on the real data: consent, relative values, return journeys and asides.
test_cases:
  - test_case: an ok after an answer acknowledges the answer and books nothing
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - user: qual é a morada?
      - {user: ok, bot: responda «sim», bookings: []}
      - {user: sim, bookings: [{time: "20:00"}]}

  - test_case: a maybe is no yes
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - {user: Pode ser que sim, bookings: []}
      - user: continuar
      - {user: eu que confirmo, bookings: []}
      - {user: "Sim, é isso mesmo que eu quero", bookings: [{people: 2}]}

  - test_case: a yes and a further request need no comma
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - {user: sim e chama um taxi, bot: De onde parte, bookings: [{domain: restaurant}]}

  - test_case: a person's name is no venue
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - user: em nome de Rui
        slot_was_set: [{restaurant-name: Sete Restaurante}]
        slot_was_not_set: [attraction-name]
      - {user: sim, bookings: [{name: Sete Restaurante}]}

  - test_case: a time or a day is moved by an amount
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - {user: ok mas meia hora mais tarde, bot: "20:30", bookings: []}
      - user: uma hora mais cedo e somos 3
      - {user: sim, bookings: [{time: "19:30", people: 3}]}
      - user: afinal um dia depois
      - {user: sim, bookings: [{date: 2026-10-14, time: "19:30"}]}

  - test_case: a time counted from now
    steps:
      - user: taxi da estação para o loggia
      - user: daqui a vinte minutos
      - {user: sim, bookings: [{date: 2026-10-12, time: "10:20"}]}

  - test_case: a taxi after midnight is tonight's
    steps:
      - user: taxi do loggia para a estação à meia-noite e meia
      - {user: sim, bookings: [{date: 2026-10-13, time: "00:30"}]}

  - test_case: there and back in one message
    steps:
      - user: comboio de lisboa para coimbra ida sexta e volta domingo, 2 pessoas
      - user: as 9
      - {user: sim, bot: Coimbra → Lisboa Oriente}
      - user: 18h
      - user: sim
        bookings: [{date: 2026-10-16, people: 2}, {date: 2026-10-18, people: 2}]

  - test_case: the return is the train's, after the outward day, whatever was booked since
    steps:
      - user: comboio lisboa coimbra dia 24 as 9h para 2
      - user: sim
      - user: NN Guest House dia 24 1 noite 2 pessoas
      - user: sim
      - user: e o regresso no domingo a tarde
      - user: sim
        bookings: [{domain: train}, {date: 2026-10-24}, {domain: train, date: 2026-10-25}]

  - test_case: a journey is reversed
    steps:
      - user: comboio coimbra aveiro amanha 9h
      - user: afinal ao contrario
        slot_was_set: [{train-departure: Aveiro}, {train-destination: Coimbra}, train-day]

  - test_case: a taxi in time for the table, in other words
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - user: sim
      - user: preciso de um taxi que me deixe lá à hora da reserva
        slot_was_set: [{taxi-destination: Sete Restaurante}, {taxi-arriveby: "20:00"}]
      - user: esquece o táxi
      - user: e um uber pra ir jantar, saindo do hotel oslo
        bot: [Hotel Oslo → Sete Restaurante, "chegar até às 20:00"]
      - user: esquece o táxi
      - user: um taxi para a estação depois do jantar
        slot_was_set: [{taxi-departure: Sete Restaurante}]
        slot_was_not_set: [taxi-arriveby]

  - test_case: a second request refers to the first of the same message
    steps:
      - user: mesa pra 2 no sete amanha as 20h e taxi da estação pra la as 19h30
      - {user: sim, bot: [Estação de Coimbra → Sete Restaurante, 13 de outubro]}

  - test_case: two requests share a day
    steps:
      - user: quero reservar hotel e restaurante para sexta
        slot_was_set: [{hotel-bookday: friday}, {restaurant-bookday: friday}]

  - test_case: a facility opens no other task, and is not claimed
    steps:
      - user: hotel 5 estrelas com piscina
        bot: não indica
        slot_was_not_set: [attraction-type]
      - {user: "tem pequeno almoço?", bot: não indica, bot_not: restaurantes}
      - {user: esse, bot: Em que dia}

  - test_case: a quarter past is no room
    steps:
      - user: mesa ao meio dia e um quarto para 3
        slot_was_set: [{restaurant-booktime: "12:15"}, {restaurant-bookpeople: 3}]
        bot_not: alojamento

  - test_case: a name that is a number opens the message
    steps:
      - {user: "Sete, 2 pessoas, sábado 20h", bot: Mesa no Sete Restaurante}
      - {user: "Quinta, no Sete, para cinco", sender: rui, bot: [Sete Restaurante, 5 pessoas]}

  - test_case: unknown names, in markup or in lower case
    steps:
      - {user: procuro o hotel <b>Lua_Azul</b>, bot: Não conheço «Lua_Azul»}
      - {user: reserva no hotel `Estrela_do_Norte`, sender: b, slot_was_not_set: [hotel-area]}
      - {user: mesa na tasca do manel para 2, sender: c, bot: Não conheço «tasca do manel»}
      - {user: resturante japones barto, sender: d, bot_not: Não conheço}

  - test_case: giving up, in other words
    steps:
      - user: quero um taxi
      - {user: "Deixa, eu vou de autocarro", bot: desisti do táxi}
      - user: hotel com garagem
      - {user: já não preciso de estacionamento, bot: Encontrei}
      - {user: afinal não preciso, bot: desisti do alojamento}

  - test_case: a yes to which booking to cancel asks again
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - user: sim
      - user: NN guest house amanha 1 noite 2 pessoas
      - user: sim
      - user: cancela a reserva
      - {user: sim, bot: Qual destas, bookings: [{status: requested}, {status: requested}]}

  - test_case: another subject in mid-task is no booking turn
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - {user: depende da cor do carro, route: out_of_domain, bot: "Confirma?"}

  - test_case: a contact left after asking for a person is acknowledged
    steps:
      - user: quero falar com uma pessoa
      - {user: o meu email é ana@example.org, bot: fica nesta conversa}

  - test_case: where one has to be is the destination
    steps:
      - user: preciso de estar em lisboa amanha antes das 9
        slot_was_set: [{train-destination: Lisboa Oriente}, {train-arriveby: "09:00"}]

  - test_case: near the hotel sorts by distance and sets no area
    steps:
      - user: CSI Coimbra & Guest House sabado 1 noite 2 pessoas
      - user: sim
      - user: onde se come bem perto do hotel?
        bot: Do mais próximo
        slot_was_not_set: [restaurant-area]

  - test_case: the cheapest there is takes that one
    steps:
      - user: quero um quarto para esta noite
      - {user: o mais barato que houver, slot_was_set: [hotel-name]}

  - test_case: no longer wanting it, however it is put
    steps:
      - user: quero reservar um hotel
      - {user: "Não precisa mais, valeu", bot: desisti}
      - user: quero reservar um hotel
      - {user: Afinal não vou a Coimbra, bot: desisti}
      - user: quero reservar um hotel
      - {user: Já não estou interessado, bot: desisti}

  - test_case: one more is a person, not another restaurant
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - {user: Está bem está, bookings: []}
      - {user: "Sim, mas vem mais um", bot: [Sete Restaurante, 3 pessoas], bookings: []}

  - test_case: a taxi before the table asks for no second table
    steps:
      - user: mesa no sete para 2 amanha as 20h
      - user: sim
      - user: Táxi da estação para o restaurante, que chegue antes da mesa
        slot_was_set: [{taxi-arriveby: "20:00"}, restaurant-name]

  - test_case: a name in quotes, a check-in and a cuisine already had
    steps:
      - {user: Reserva no Restaurante "O Pescador Feliz", bot: Não conheço «O Pescador Feliz»}
      - {user: Faço check-in a 07/11, sender: b, bot: 7 de novembro}
      - {user: "Quero jantar, italiano já comi", sender: c, slot_was_not_set: [restaurant-food]}
