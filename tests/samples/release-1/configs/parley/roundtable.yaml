# A parley: two models on this machine talk in turns under a charter, here about what to name something.
# `roundtable doctor` checks this file. Every setting is in docs/configuration.md.
version: 1
default_table: parley

seats:
  gawain:
    kind: ollama
    name: Gawain
    model: qwen3:8b
    url: http://127.0.0.1:46507
  percival:
    kind: ollama
    name: Percival
    model: gemma3:4b
    url: http://127.0.0.1:46507

tables:
  parley:
    name: Naming parley
    procedure: parley # a plain message to this table starts a parley, not a round
    charter: naming # a shipped charter, or the path of your own
    seats: [ gawain, percival ]
