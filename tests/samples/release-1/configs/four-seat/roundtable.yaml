# The four-seat table: a chair on this machine that can read your notes, and three outside seats that cannot.
# `roundtable doctor` checks this file. Every setting is in docs/configuration.md.
version: 1
default_table: round-table

seats:
  # A chair with memory must be a model on this machine.
  ougway:
    kind: ollama
    name: Little Ougway
    model: qwen3:8b
    url: http://127.0.0.1:46507

  # Put your key in the environment variable DEEPSEEK_API_KEY, never in this file.
  deepseek:
    kind: openai
    name: DeepSeek
    model: deepseek-flash
    url: https://api.deepseek.com
    key_env: DEEPSEEK_API_KEY
    monitor: true # shows its answer in a window, beside the two browsers

  # These two use your subscriptions, in browser windows. Sign in once with `roundtable login chatgpt`
  # and `roundtable login claude`. With an API key, write one of these in its place:
  #   chatgpt: { kind: openai, preset: openai, model: NAME }   (key in OPENAI_API_KEY)
  #   claude: { kind: anthropic, model: NAME }                 (key in ANTHROPIC_API_KEY)
  chatgpt:
    kind: browser
    name: ChatGPT
    site: chatgpt
  claude:
    kind: browser
    name: Claude
    site: claude

tables:
  round-table:
    chair: ougway
    seats: [ chatgpt, claude, deepseek ] # take out any that you have no account for
    memory: true
    pause: all # wait for your ruling on open items: all, clarifications or never

# Give the chair your notes with `roundtable memory add FOLDER`.
memory:
  embedder:
    kind: ollama
    model: nomic-embed-text
    url: http://127.0.0.1:46507
