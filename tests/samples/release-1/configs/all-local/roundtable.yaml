# An all-local table: three seats on this machine, with no account and no key.
# `roundtable doctor` checks this file. Every setting is in docs/configuration.md.
version: 1
default_table: local

# Models of different families disagree more usefully than copies of one.
seats:
  ougway:
    kind: ollama
    name: Little Ougway
    model: qwen3:8b
    url: http://127.0.0.1:46507
  gawain:
    kind: ollama
    name: Gawain
    model: gemma3:4b
    url: http://127.0.0.1:46507
  percival:
    kind: ollama
    name: Percival
    model: llama3.2:3b
    url: http://127.0.0.1:46507
  # To seat an outside model, describe it here and add its key to the table's seats:
  # deepseek: { kind: openai, preset: deepseek, model: deepseek-flash } # its API key goes in DEEPSEEK_API_KEY

tables:
  local:
    chair: ougway
    seats: [ gawain, percival ]
    memory: true # only the chair reads your notes
    pause: all # wait for your ruling on open items: all, clarifications or never

# Give the chair your notes with `roundtable memory add FOLDER`.
memory:
  embedder:
    kind: ollama
    model: nomic-embed-text
    url: http://127.0.0.1:46507
