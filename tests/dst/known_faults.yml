# Model-written turns of the kinds that other bots got wrong. Every one must be tracked exactly.
# Each reply lists the slots that it changes and, after `not`, the values that it refuses.
- scene: table
  domain: restaurant
  replies:
    Mesa para almoçar às 13 horas.: booktime=13:00
    Mesa ao meio-dia e meia.: booktime=12:30
    Jantar às oito.: booktime=20:00
    Mesa para um às dezenove.: bookpeople=1; booktime=19:00
    Mesa no Sete para oito, na quinta.: name=Sete Restaurante; bookpeople=8; bookday=thursday
    Quero jantar, mas italiano não.: not food=italian
    Mesa para 12 no Honorato às oito e meia da noite: bookpeople=12; name=Honorato; booktime=20:30
    mesa no italianno: name=Italianino
    Mesa na Tasca do Jaime para dois: name=Tasca do Jaime; bookpeople=2
- scene: room
  domain: hotel
  replies:
    O hotel tem de ter estacionamento.: parking=yes
    Entro no hotel a 03/11.: bookday=tuesday
    Hotel por três noites para duas pessoas.: bookstay=3; bookpeople=2
    Procuro o hotel Sol_Mar 4*: name=Sol_Mar; stars=4
    procuro o hotel Bela Vista de 4 estrelas: name=Bela Vista; stars=4
    hotel 4* no centro: stars=4; area=centre
    quero uma pousada barata: type=guesthouse; pricerange=cheap
- scene: train
  domain: train
  replies:
    Comboio na terça: day=tuesday
    comboio de coimbra para aveiro na terça às 11h: departure=Coimbra; destination=Aveiro; day=tuesday; leaveat=11:00
    trem pra aveiro na sexta pra chegar às 11h: destination=Aveiro; day=friday; arriveby=11:00
    comboio terca: day=tuesday
    Comboio na 3.ª feira: day=tuesday
    Vou de comboio depois de amanhã.: day=wednesday
    trem de coimbra-b pra braga: departure=Coimbra; destination=Braga
    comboio de Coimbra para Madrid amanhã: departure=Coimbra; destination=Madrid; day=tuesday
- scene: after a table
  domain: train
  slots: &booked
    hotel-name: Hotel Oslo
    restaurant-name: Loggia
    restaurant-bookday: friday
    restaurant-booktime: "20:00"
    restaurant-bookpeople: "3"
  system: "Pedido registado, com a referência K3M9QA:\nMesa no Loggia, sexta-feira, às 20:00, para 3 pessoas"
  replies:
    Preciso de um comboio para Aveiro.: destination=Aveiro
    E um comboio para Aveiro no mesmo dia.: destination=Aveiro; day=friday
    E um táxi do hotel para lá, a tempo do jantar.: taxi-departure=Hotel Oslo; taxi-destination=Loggia; taxi-arriveby=20:00
- scene: summary
  domain: restaurant
  slots: *booked
  system: "Resumo do pedido:\nMesa no Loggia, sexta-feira, às 20:00, para 3 pessoas\nConfirma?"
  replies:
    Não reserves ainda.: ""
    Sim, só que às 21h.: booktime=21:00
    somos 5: bookpeople=5
- scene: which hotel
  domain: hotel
  slots: {hotel-area: centre}
  system: Qual prefere?
  asked: hotel-name
  replies:
    Deixa estar, já não quero.: ""
    Fico com a segunda, para segunda.: bookday=monday
    o astoria: name=Hotel Astória
- scene: how many
  domain: hotel
  slots: {hotel-name: Hotel Oslo}
  system: Quantas noites?
  asked: hotel-bookstay
  replies:
    "4": bookstay=4
- scene: which area
  domain: restaurant
  slots: {restaurant-food: italian}
  system: Em que zona?
  asked: restaurant-area
  replies:
    tanto faz: area=dontcare
- scene: offer
  domain: restaurant
  slots: {restaurant-food: italian}
  system: "Toscana: de cozinha italiana, barato, na zona oeste. Quer reservar mesa?"
  replies:
    esse mesmo: name=Toscana
