recipe: default.v1
assistant_id: balcao-example
language: pt

pipeline:
  - name: WhitespaceTokenizer
  - name: LexicalSyntacticFeaturizer
  - name: CountVectorsFeaturizer
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    max_ngram: 4
  - name: DIETClassifier
    epochs: 100
    random_seed: 1
  - name: FallbackClassifier
    threshold: 0.6

policies:
  - name: RulePolicy
