version: "3.1"

intents:
  - ask
  - search
  - book
  - affirm
  - deny
  - inform
  - balcao_button: {use_entities: []}

entities: [domain, name, area, pricerange, food, day, time, people, nights, departure, destination, balcao_payload]

slots:
  domain: {type: any, mappings: [{type: from_entity, entity: domain}]}
  name: {type: any, mappings: [{type: from_entity, entity: name}]}
  area: {type: any, mappings: [{type: from_entity, entity: area}]}
  pricerange: {type: any, mappings: [{type: from_entity, entity: pricerange}]}
  food: {type: any, mappings: [{type: from_entity, entity: food}]}
  day: {type: any, mappings: [{type: from_entity, entity: day}]}
  time: {type: any, mappings: [{type: from_entity, entity: time}]}
  people: {type: any, mappings: [{type: from_entity, entity: people}]}
  nights: {type: any, mappings: [{type: from_entity, entity: nights}]}
  departure: {type: any, mappings: [{type: from_entity, entity: departure}]}
  destination: {type: any, mappings: [{type: from_entity, entity: destination}]}
  balcao_decision: {type: any, mappings: [{type: custom}]}
  balcao_bookings: {type: any, mappings: [{type: custom}]}

actions:
  - action_balcao_faq
  - action_balcao_search
  - action_balcao_book
  - action_balcao_reply
