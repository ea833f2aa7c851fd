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

  - test_case: one yes cancels everything that was listed
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: Quarto para 2 no Hotel Andorinha amanhã, 1 noite
      - user: sim
      - {user: cancela tudo, bot: [Tasca do Rouxinol, Hotel Andorinha, estas 2 reservas]}
      - {user: não, bot: mantêm-se}
      - {user: não canceles tudo, buttons: []}
      - user: cancelar reserva
      - {user: a última, bot: Hotel Andorinha, bot_not: Tasca do Rouxinol}
      - user: não
      - user: cancelar reserva
      - {press: Todas, bot: estas 2 reservas}
      - {user: "não, só o hotel", bot: Hotel Andorinha, bot_not: Tasca do Rouxinol}
      - user: sim, cancela tudo
        bot: estas 2 reservas
        bookings: [{status: requested}, {status: requested}]
      - user: sim, as duas
        bookings: [{status: cancelled}, {status: cancelled}]
      - {user: quero cancelar todas as minhas reservas, bot: Não tem reservas ativas}

  - test_case: a kind, a day or an exception narrows what is cancelled
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: Quarto para 2 no Hotel Andorinha amanhã, 1 noite
      - user: sim
      - user: Mesa para 2 no Caril e Canela sexta às 13h
      - user: sim
      - {user: cancela as duas mesas, bot: estas 2 reservas, bot_not: Andorinha}
      - {user: anula as reservas de amanhã, bot: estas 2 reservas, bot_not: Caril}
      - {user: "sim, menos o hotel", bot: Rouxinol, bot_not: [Andorinha, Caril]}
      - user: não
      - {user: cancela a mesa de sexta e o hotel, bot: estas 2 reservas, bot_not: Rouxinol}
      - {user: cancela as reservas de domingo, bot: Qual destas}
      - user: cancela tudo menos o hotel
      - user: sim
        bookings: [{status: cancelled}, {status: requested}, {status: cancelled}]

  - test_case: cancelling everything also drops the open task
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: quero um comboio para Aveiro
      - {user: cancela tudo, bot: [desisti do comboio, Quer cancelar a reserva]}
      - {user: sim, bot_not: estação, bookings: [{status: cancelled}]}
