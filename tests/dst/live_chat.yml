# Model-written chat turns, worded unlike the training generator's. Do not copy them into it.
# Each reply lists the slots that it changes and, after `not`, the values that it refuses.
- scene: opening a table request
  domain: restaurant
  replies:
    boas, dava para guardar lugar pra 12 no honorato sabado ao almoço: name=Honorato; bookpeople=12; bookday=saturday
    tô morrendo de vontade de um japonês baratinho: food=japanese; pricerange=cheap
    eu e a patroa queriamos ir ao loggia amanha as oito e meia: name=Loggia; bookpeople=2; bookday=tuesday; booktime=20:30
    vocês têm o Cantinho da Avó Berta na lista? queria lá jantar: name=Cantinho da Avó Berta
    algum lugar de frutos do mar que não seja caro: food=seafood; not pricerange=expensive
    fazer reserva izakya oni p/ 2 hj 19h: name=Izakaya Oni; bookpeople=2; bookday=monday; booktime=19:00
    queria levar os meus sogros ao restaurante Varanda do Ceira no domingo: name=Varanda do Ceira; bookday=sunday
    mesa no restaurante 39 pra 4 na terça: name=Restaurante 39; bookpeople=4; bookday=tuesday
    um jantar romântico, coisa chique, às nove menos um quarto: pricerange=expensive; booktime=20:45
- scene: opening a stay
  domain: hotel
  replies:
    tô atrás de uma pousada com garagem: type=guesthouse; parking=yes
    o astoria tem quartos livres de 6 a 9 de novembro?: name=Hotel Astória; bookday=friday; bookstay=3
    levo carro por isso o hotel convém ter estacionamento: parking=yes
    uma pensão simples e barata, longe do centro: type=guesthouse; pricerange=cheap; not area=centre
    10 pessoas, 1 noite, sábado, hotel mondego: name=Hotel Mondego; bookpeople=10; bookstay=1; bookday=saturday
    hospedagem pra família, 2 adultos e 2 crianças, chegando depois de amanhã: bookpeople=4; bookday=wednesday
- scene: opening a journey
  domain: train
  replies:
    trem pombal aveiro sexta: departure=Pombal; destination=Aveiro; day=friday
    comboios coimbra-b figueira da foz dps das 18h: departure=Coimbra; destination=Figueira da Foz; leaveat=18:00
    3 bilhetes para braga no comboio de domingo: bookpeople=3; destination=Braga; day=sunday
    queria chegar a faro antes das nove da noite, de comboio, partindo de coimbra: destination=Faro; arriveby=21:00; departure=Coimbra
    primeiro trem de aveiro pra coinbra na 5a feira: departure=Aveiro; destination=Coimbra; day=thursday
- scene: opening a taxi ride
  domain: taxi
  replies:
    mandem um taxi ao hotel oslo às 7h15 para me levar ao aeroporto: departure=Hotel Oslo; leaveat=07:15; destination=aeroporto
    preciso estar no teatrão às 21h, chamas um táxi?: destination=Teatrão; arriveby=21:00
    tem como pedir um táxi aqui no nb club pras duas da manhã: departure=NB Club; leaveat=02:00
- scene: opening a visit
  domain: attraction
  replies:
    tem alguma balada boa por aqui: type=nightclub
    queria levar os miúdos a uma piscina: type=swimmingpool
    a que horas abre o jardim botanico: name=Jardim Botânico da Universidade de Coimbra
- scene: asked how many people
  domain: restaurant
  slots:
    restaurant-name: Loggia
    restaurant-bookday: friday
    restaurant-booktime: '20:00'
  system: Para quantas pessoas?
  asked: restaurant-bookpeople
  replies:
    '11': bookpeople=11
    ao todo dezasseis: bookpeople=16
    só nós os dois: bookpeople=2
    3 adultos mais uma criança: bookpeople=4
    olha, afinal já não vai dar: ''
- scene: asked the day
  domain: restaurant
  slots:
    restaurant-name: Loggia
    restaurant-bookpeople: '4'
  system: Para que dia?
  asked: restaurant-bookday
  replies:
    pode ficar pra quinta: bookday=thursday
    '17': bookday=saturday
    amanha nao posso, so quarta: bookday=wednesday
    tenho de ver com a minha irmã: ''
- scene: asked the time
  domain: restaurant
  slots:
    restaurant-name: Loggia
    restaurant-bookday: friday
    restaurant-bookpeople: '4'
  system: 'Anotei: sexta-feira, 4 pessoas. A que horas?'
  asked: restaurant-booktime
  replies:
    '8': booktime=20:00
    umas 19h30: booktime=19:30
    '20': booktime=20:00
    quinze pras nove: booktime=20:45
- scene: asked how many nights
  domain: hotel
  slots:
    hotel-name: Hotel Oslo
    hotel-bookday: thursday
    hotel-bookpeople: '3'
  system: Quantas noites?
  asked: hotel-bookstay
  replies:
    só uma: bookstay=1
    umas duas semanas: bookstay=14
    5, mas afinal somos 2: bookstay=5; bookpeople=2
- scene: asked the station
  domain: train
  slots:
    train-destination: Aveiro
    train-day: tuesday
  system: De que estação parte?
  asked: train-departure
  replies:
    pombal: departure=Pombal
    apanho-o em espinho: departure=Espinho
    moro na curia: departure=Curia
- scene: asked for a preference
  domain: restaurant
  slots:
    restaurant-food: italian
  system: Em que zona?
  asked: restaurant-area
  replies:
    onde calhar: area=dontcare
    lá pra banda do norte: area=north
    desde que seja barato, qualquer uma: area=dontcare; pricerange=cheap
    na baixa: area=centre
- scene: one venue offered
  domain: hotel
  slots:
    hotel-pricerange: cheap
    hotel-area: centre
  system: 'Encontrei 1 alojamento barato no centro. Hotel Oslo: hotel, de 3 estrelas, barato, no centro. Quer reservar?'
  replies:
    é mesmo isso que eu queria: name=Hotel Oslo
    agrada-me, 2 noites a partir de amanhã: name=Hotel Oslo; bookstay=2; bookday=tuesday
    já lá estive e detestei, outro: ''
    e se for na zona norte?: area=north
- scene: a list offered
  domain: restaurant
  slots:
    restaurant-food: italian
  system: 'Encontrei 11 restaurantes de cozinha italiana. Por exemplo:

    • Toscana: de cozinha italiana, barato, na zona oeste

    • Il Tartufo: de cozinha italiana, caro, no centro

    • Mr. Pizza: de cozinha italiana, barato, no centro

    Qual prefere?'
  asked: restaurant-name
  replies:
    o toscana parece bom, mesa p 2: name=Toscana; bookpeople=2
    cansei de italiano, vê mexicano: food=mexican; not food=italian
    mr pizza amanha as 20h: name=Mr. Pizza; bookday=tuesday; booktime=20:00
    pensando melhor a cozinha é-me indiferente: food=dontcare
- scene: a summary to confirm
  domain: restaurant
  slots:
    restaurant-name: Loggia
    restaurant-bookday: friday
    restaurant-booktime: '20:00'
    restaurant-bookpeople: '4'
  system: 'Resumo do pedido:

    Mesa no Loggia, sexta-feira, 16 de outubro de 2026, às 20:00, para 4 pessoas

    Confirma?'
  replies:
    tá certinho: ''
    'quase: somos 6': bookpeople=6
    tudo bem tirando o dia, queria sábado: bookday=saturday
    20h é cedo demais, 21h30: booktime=21:30
    confirmo mas no honorato: name=Honorato
    sim sim, sexta às 20h: ''
- scene: a task after a table
  domain: train
  slots:
    restaurant-name: Loggia
    restaurant-bookday: friday
    restaurant-booktime: '20:00'
    restaurant-bookpeople: '4'
  system: 'Pedido registado, com a referência K3M9QA:

    Mesa no Loggia, sexta-feira, 16 de outubro de 2026, às 20:00, para 4 pessoas

    Ainda falta a confirmação do restaurante.'
  replies:
    vê-me também um trem de pombal pra coimbra nesse dia: departure=Pombal; destination=Coimbra; day=friday
    e hotéis baratos, há?: hotel-pricerange=cheap
    algum museu ali perto do restaurante?: attraction-type=museum; attraction-area=centre
    também vou precisar de táxi: ''
- scene: a taxi after a room and a table
  domain: taxi
  slots:
    hotel-name: Hotel Oslo
    hotel-bookday: thursday
    hotel-bookstay: '2'
    hotel-bookpeople: '3'
    restaurant-name: Loggia
    restaurant-bookday: friday
    restaurant-booktime: '20:00'
    restaurant-bookpeople: '4'
  system: 'Pedido registado, com a referência K3M9QA:

    Mesa no Loggia, sexta-feira, 16 de outubro de 2026, às 20:00, para 4 pessoas

    Ainda falta a confirmação do restaurante.'
  replies:
    só falta um táxi que nos leve do hotel ao restaurante sem chegarmos atrasados: departure=Hotel Oslo; destination=Loggia; arriveby=20:00
    arranjas táxi pra lá? saímos do teatrão: departure=Teatrão; destination=Loggia
