# Listing, changing and cancelling bookings, on the sample pack.
test_cases:
  - test_case: people see only their own bookings
    steps:
      - {user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h, sender: rui}
      - {user: sim, sender: rui}
      - user: quais são as minhas reservas?
        bot: Não tem reservas
      - user: cancela a reserva na Tasca do Rouxinol
        bot: Não tem reservas ativas
      - {user: /reservas, sender: rui, bot: [Tasca do Rouxinol, por confirmar]}

  - test_case: cancelling takes a yes
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: quero cancelar a reserva
        bookings: [{status: requested}]
      - user: não
        bookings: [{status: requested}]
      - user: afinal desmarca a mesa
      - user: sim, cancela
        bookings: [{status: cancelled}]

  - test_case: of several bookings, the one to cancel is named or chosen
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: Quarto para 2 no Hotel Andorinha amanhã, 1 noite
      - user: sim
      - user: cancelar reserva
        buttons: [Tasca do Rouxinol, Hotel Andorinha]
      - user: "1"
      - user: sim
        bookings: [{status: cancelled}, {status: requested}]
      - user: já não preciso do hotel
      - user: sim
        bookings: [{status: cancelled}, {status: cancelled}]

  - test_case: an unknown reference finds nothing
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: cancela a reserva LL2LLL
        bot: Não encontrei essa reserva

  - test_case: a correction after booking changes that booking
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: afinal somos 5
        bot: [Alteração da reserva, 5 pessoas]
        bookings: [{people: 2}]
      - user: sim
        bookings: [{people: 5, time: "20:00"}]

  - test_case: an older booking is changed by name
    steps:
      - user: Quarto para 2 no Hotel Andorinha amanhã, 1 noite
      - user: sim
      - user: /recomecar
      - user: quero alterar a minha reserva
        bot: O que quer alterar?
      - user: 3 noites
      - user: confirmo
        bookings: [{nights: 3, people: 2, date: 2026-10-13}]

  - test_case: giving up a change leaves the booking as it was
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: muda a mesa para sexta
      - user: deixa estar
        bot: fica como estava
        bookings: [{date: 2026-10-13, status: requested}]

  - test_case: a remark about one's own life changes nothing
    steps:
      - user: Mesa na Tasca do Rouxinol amanhã às 20h
      - {user: tenho 3 filhos, bot: Para quantas pessoas?}
      - user: tenho 3 filhos, mas somos só 2
      - {user: já fui lá com 6 amigos, bot: para 2 pessoas}
      - {user: "sim, tenho 3 filhos", bot: para 2 pessoas, bookings: []}
      - user: sim
      - {user: tenho 3 filhos, bot_not: Alteração}
      - {user: acordei às 7, bot_not: Alteração}
