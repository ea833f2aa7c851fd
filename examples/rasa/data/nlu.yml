# Model-written examples: enough to try the actions, too few for real use.
version: "3.1"

nlu:
  - intent: ask
    examples: |
      - como posso abrir uma empresa?
      - que licença preciso para uma esplanada?
      - quanto custa registar uma marca?
      - o que é o alojamento local?
      - posso vender álcool no meu café?
      - onde peço uma certidão?

  - intent: search
    examples: |
      - procuro um [restaurante](domain) [italiano](food) no [centro](area)
      - há algum [restaurante](domain) [barato](pricerange)?
      - quero um [restaurante](domain) [chinês](food)
      - preciso de um [hotel](domain) [caro](pricerange) no [sul](area)
      - procuro um [hotel](domain) no [norte](area)
      - [comboio](domain) de [Coimbra](departure) para [Aveiro](destination) [amanhã](day)
      - há [comboio](domain) do [Porto](departure) para [Coimbra](destination) na [sexta](day)?

  - intent: book
    examples: |
      - reserve mesa na [Tasca do Rouxinol](name) para [2](people) [amanhã](day) às [20h](time)
      - quero reservar o [Forno da Nonna](name) para [quatro](people) na [sexta](day) às [13h](time)
      - marque mesa no [Solar da Lampreia](name) [hoje](day) às [21:30](time) para [3](people)
      - reserve o [Hotel Andorinha](name) para [2](people) pessoas, [3](nights) noites, [sábado](day)
      - quero reservar um [hotel](domain) por [duas](nights) noites
      - quero reservar um [restaurante](domain)

  - intent: affirm
    examples: |
      - sim
      - sim, confirmo
      - pode ser
      - isso mesmo

  - intent: deny
    examples: |
      - não
      - não, obrigado
      - ainda não
      - deixa estar

  - intent: inform
    examples: |
      - a segunda
      - mais opções
      - qual é a morada?
      - afinal somos 5
      - as minhas reservas
      - cancele a reserva
      - olá
      - obrigado
