# Questions, on the sample pack.
test_cases:
  - test_case: an answer shows the matched question and its source, and takes a vote
    steps:
      - user: O que é a Empresa na Hora?
        faq: empresa-na-hora
        bot: [O que é a Empresa na Hora?, "Fonte:"]
        buttons: [👍, 👎]
      - press: 👎
        bot: registado para revisão
      - press: 👍
        bot: já não está ativo

  - test_case: a greeting before a question does not get in its way
    steps:
      - user: Olá, bom dia! O que é o capital social?
        faq: capital-social

  - test_case: two questions in one message get two answers
    steps:
      - user: O que é o Pix? O que é o código CAE?
        route: faq
        bot: [pagamento instantâneo, Classificação das Atividades]

  - test_case: a question outside every field is not answered
    steps:
      - user: Quem ganhou o campeonato de futebol em 1966?
        bot: Não sei responder
        bot_not: "Fonte:"

  - test_case: a question in mid-booking is answered and the booking resumes
    steps:
      - user: Mesa na Tasca do Rouxinol amanhã às 20h
      - user: O que é uma chave Pix?
        faq: chave-pix
        bot: Para quantas pessoas?
      - user: "2"
        bot: [2 pessoas, Confirma?]

  - test_case: a question at the summary shows the summary again
    steps:
      - user: Mesa para 2 na Tasca do Rouxinol amanhã às 20h
      - user: O que é o Pix?
        faq: pix
        bot: [Tasca do Rouxinol, Confirma?]
        bookings: []
      - user: sim
        bookings: [{people: 2}]

  - test_case: a request and a question in one message
    steps:
      - user: Quero uma mesa para 2 na Tasca do Rouxinol amanhã às 20h. E o que é o Pix?
        bot: [pagamento instantâneo, Confirma?]

  - test_case: a stored question about cancelling or hours is no command
    steps:
      - user: Mesa na Tasca do Rouxinol
      - user: Qual é o horário do suporte?
        faq: horario-suporte

  - test_case: a long message is read by its question
    steps:
      - user: >-
          Bom dia, tudo bem?
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Peço desculpa pelo incómodo e agradeço desde já toda a atenção que me puderem dispensar.
          Quanto custa um Pix? Obrigado.
        bot: costuma ser gratuito

  - test_case: a second question takes its topic from the first
    steps:
      - user: o que e o pix e quanto custa
        bot: [pagamento instantâneo, costuma ser gratuito]

  - test_case: a request and a wish to know
    steps:
      - user: quero reservar hotel e saber o que e o pix
        bot: [pagamento instantâneo, Qual prefere?]
