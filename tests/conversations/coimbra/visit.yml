# Whole conversations on the real data.
test_cases:
  - test_case: a whole plan of train, hotel, dinner and taxi
    steps:
      - user: preciso de um comboio de aveiro para coimbra na sexta, a chegar antes das 18h
        slot_was_set: [{train-destination: Coimbra}]
      - user: o primeiro
      - user: sim, para 2
      - user: sim
      - user: agora um hotel no centro com estacionamento, no mesmo dia, 2 noites
      - user: "1"
      - user: as mesmas pessoas
      - user: sim
      - user: e um restaurante perto do hotel
      - user: o mais perto
      - user: sabado as 8 e meia pra 2
      - user: ok
      - user: taxi do hotel pro restaurante as 20h
      - user: confirmo
        bookings:
          - {domain: train, date: 2026-10-16, people: 2}
          - {domain: hotel, date: 2026-10-16, nights: 2, people: 2}
          - {domain: restaurant, date: 2026-10-17, time: "20:30"}
          - {domain: taxi, date: 2026-10-17, time: "20:00"}

  - test_case: outside the feed, a seat can still be requested and is marked as a guide
    now: 2027-01-04T10:00
    steps:
      - user: Comboio de Coimbra para Aveiro na sexta depois das 9h
        bot: [12 de dezembro de 2026, só como orientação, 8 de janeiro de 2027]
      - user: "1"
      - user: reserva para 2
        bot: horário indicativo
      - user: sim
        bot: horário indicativo
        bookings: [{domain: train, date: 2027-01-08}]

  - test_case: any station of the feed, with a change of train
    steps:
      - user: comboio da Figueira da Foz para Braga amanhã de manhã
        bot: com mudança em

  - test_case: a terse request for a train
    steps:
      - user: comboio coimbra porto amanha
        bot: Comboios Coimbra → Porto

  - test_case: each of two questions without an answer is named
    steps:
      - user: qual o limite do pix a noite? e como vejo dinheiro esquecido no banco?
        bot: ["«qual o limite do pix a noite?»", "como vejo dinheiro esquecido no banco?»"]
