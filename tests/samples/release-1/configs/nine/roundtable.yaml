# A table of nine: four seats on this machine and five behind APIs. A round takes about 19 calls.
# `roundtable doctor` checks this file. Every setting is in docs/configuration.md.
version: 1
default_table: nine

seats:
  ougway: { kind: ollama, name: Little Ougway, model: "qwen3:8b", url: "http://127.0.0.1:46507" }
  gawain: { kind: ollama, name: Gawain, model: "gemma3:4b", url: "http://127.0.0.1:46507" }
  percival: { kind: ollama, name: Percival, model: "llama3.2:3b", url: "http://127.0.0.1:46507" }
  mordred: { kind: ollama, name: Mordred, model: "llama3.2:3b", url: "http://127.0.0.1:46507" }

  # Keys go in the environment variables DEEPSEEK_API_KEY and OPENROUTER_API_KEY, never in this file.
  merlin: { kind: openai, name: Merlin, preset: deepseek, model: deepseek-v4-pro }
  galahad: { kind: openai, name: Galahad, preset: deepseek, model: deepseek-flash }
  # Providers retire models often. Current names are at https://openrouter.ai/models.
  lancelot: { kind: openai, name: Lancelot, preset: openrouter, model: openai/gpt-oss-120b }
  tristan: { kind: openai, name: Tristan, preset: openrouter, model: meta-llama/llama-3.3-70b-instruct }
  kay: { kind: openai, name: Kay, preset: openrouter, model: mistralai/mistral-small-3.2-24b-instruct }

tables:
  nine:
    name: Table of nine
    chair: ougway
    seats: [ merlin, galahad, lancelot, tristan, kay, gawain, percival, mordred ]
    memory: true # only the chair reads your notes
    quorum: 5 # with fewer readable reviews there is no outcome
    pause: clarifications # nine seats offer many amendments, so wait only for their questions
    # Each is a shipped brief, or the path of your own.
    roles:
      merlin: advisor
      galahad: specialist
      mordred: challenger

# Give the chair your notes with `roundtable memory add FOLDER`.
memory:
  embedder:
    kind: ollama
    model: nomic-embed-text
    url: http://127.0.0.1:46507
