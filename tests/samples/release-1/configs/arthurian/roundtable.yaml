# An Arthurian council: a strong chair with no memory, an advisor, a challenger and a bridge.
# `roundtable doctor` checks this file. Every setting is in docs/configuration.md.
version: 1
default_table: council

seats:
  # The chair reads no notes, so it can be the strongest model you have, wherever that runs.
  # Put your key in the environment variable DEEPSEEK_API_KEY, never in this file.
  arthur:
    kind: openai
    name: Arthur
    preset: deepseek
    model: deepseek-v4-pro
  merlin:
    kind: openai
    name: Merlin
    preset: deepseek
    model: deepseek-flash
  mordred:
    kind: ollama
    name: Mordred
    model: qwen3:8b
    url: http://127.0.0.1:46507
  # The bridge helps to prepare a summons and can be handed the decree. To have the decree carried out,
  # make it an agent:  bedivere: { kind: a2a, url_env: AGENT_URL }
  bedivere:
    kind: ollama
    name: Bedivere
    model: gemma3:4b
    url: http://127.0.0.1:46507

tables:
  council:
    name: Arthurian council
    chair: arthur
    seats: [ merlin, mordred, bedivere ]
    bridge: bedivere
    anonymous: false # a council speaks under its names
    # Each is a shipped brief, or the path of your own.
    roles:
      merlin: advisor
      mordred: challenger
      bedivere: bridge
