# Small talk, commands and getting unstuck, on the sample pack.
test_cases:
  - test_case: a greeting says what the bot does, and that its data is invented
    steps:
      - user: olá
        route: smalltalk
        bot: [Balcão, restaurantes, dados de exemplo]
      - user: boa tarde
        bot_not: dados de exemplo

  - test_case: asking what the bot can do
    steps:
      - user: o que é que sabes fazer?
        bot: [por exemplo, /estado]
      - user: /ajuda
        bot: /recomecar
      - user: /nada
        bot: Não conheço esse comando

  - test_case: the bot says that it is a machine
    steps:
      - user: és um robô?
        route: smalltalk
        bot: assistente automático

  - test_case: asking for a person
    steps:
      - user: quero falar com um humano
        bot: Assinalei esta conversa
      - user: isto não resolve nada, passa-me a uma pessoa
        bot: Assinalei esta conversa

  - test_case: two misunderstandings bring choices that work
    steps:
      - user: xpto blorg
        buttons: []
      - user: zzqq wwkk
        buttons: [Restaurantes, Comboios, Falar com uma pessoa]
      - press: Comboios
        bot: Para que estação

  - test_case: two misunderstandings in a task keep the task
    steps:
      - user: Mesa na Tasca do Rouxinol amanhã às 20h
      - user: xpto blorg
        bot: Para quantas pessoas?
      - user: zzqq wwkk
        buttons: [Continuar, Desistir]
      - press: Continuar
      - user: "3"
        bot: [3 pessoas, Confirma?]

  - test_case: repeating gives the same question and buttons
    steps:
      - user: Quero um restaurante chinês
      - user: podes repetir?
        bot: [Dragão de Jade, Lótus Dourado]
      - user: "2"
        slot_was_set: [{restaurant-name: Lótus Dourado}]

  - test_case: starting again clears the state and keeps the bookings
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: Quero um hotel barato
      - user: vamos começar de novo
        slot_was_not_set: [hotel-pricerange, restaurant-name]
        bookings: [{status: requested}]

  - test_case: the state can be asked for
    steps:
      - user: /estado
        bot: Não há nenhum pedido
      - user: Mesa na Tasca do Rouxinol para 4
      - user: /estado
        bot: [Tasca do Rouxinol, 4 pessoas, Para que dia?]

  - test_case: erasing one's data takes a yes
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: /esquecer
        bot: incluindo as reservas
      - user: não
        bookings: [{status: requested}]
      - user: apaga os meus dados
      - user: sim
        bot: Apaguei
      - user: /reservas
        bot: Não tem reservas
        bookings: []

  - test_case: a task left for a day is not silently continued
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol na sexta às 20h
      - now: 2026-10-13T11:00
      - user: sim
        bot: Ficou a meio
        bookings: []
      - user: sim
        bot: Confirma?
        bookings: []
      - user: sim
        bookings: [{date: 2026-10-16}]

  - test_case: a new request replaces a task that was left
    steps:
      - user: Mesa para 6 na Tasca do Rouxinol na sexta às 20h
      - now: 2026-10-14T11:00
      - press: Confirmar
        bookings: []
      - user: Quero um restaurante italiano
        slot_was_not_set: [restaurant-name, restaurant-bookpeople]

  - test_case: a task whose day has passed asks for another
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol hoje às 20h
      - now: 2026-10-14T11:00
      - user: continuar
        bot: [já passou, Para que dia?]

  - test_case: another subject after a booking starts no task
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: sim
      - user: quem ganhou o mundial
        bot_not: Encontrei
        slot_was_not_set: [restaurant-food]
