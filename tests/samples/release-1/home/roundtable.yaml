version: 1
default_table: main
seats:
  chair:
    kind: ollama
    model: chair
    url: http://127.0.0.1:35205
    name: Chair
  ann:
    kind: openai
    model: ann
    url: http://127.0.0.1:35205/v1
    name: Ann
  bo:
    kind: anthropic
    model: bo
    url: http://127.0.0.1:35205
    name: Bo
    key_env: SAMPLE_KEY
  hand:
    kind: relay
tables:
  main:
    chair: chair
    seats:
      - ann
      - bo
    bridge: bo
  private:
    chair: chair
    seats:
      - ann
      - bo
    memory: true
  named:
    chair: chair
    seats:
      - ann
      - bo
    anonymous: false
    roles:
      bo: challenger
  talk:
    procedure: parley
    seats:
      - ann
      - bo
  naming:
    procedure: parley
    seats:
      - ann
      - bo
    charter: naming
memory:
  embedder:
    kind: ollama
    model: words
    url: http://127.0.0.1:43977
