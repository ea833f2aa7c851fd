version: "3.1"

rules:
  - rule: answer a question
    steps:
      - intent: ask
      - action: action_balcao_faq

  - rule: search
    steps:
      - intent: search
      - action: action_balcao_search

  - rule: show a booking's summary
    steps:
      - intent: book
      - action: action_balcao_book

  - rule: pass on what the person replies
    steps:
      - or:
          - intent: affirm
          - intent: deny
          - intent: inform
          - intent: balcao_button
          - intent: nlu_fallback
      - action: action_balcao_reply
