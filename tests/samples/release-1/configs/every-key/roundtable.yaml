# Every key that the first release reads.
version: 1
default_table: round-table # what a plain question sits
mentor: claude-api

seats:
  # The chair stays on this machine.
  ougway:
    kind: ollama
    name: Little Ougway
    model: "qwen3:8b"
    url: "http://127.0.0.1:11434"
    key_env: OLLAMA_KEY
    timeout_seconds: 600
    context_tokens: 16384
    max_tokens: 2000
    reasoning_tokens: 1000
    price: { input: 0, output: 0 }
    role: advisor
    monitor: true
    cloud: false
    think: low
    keep_alive: 30m
    options: { temperature: 0.2 }
  deepseek: &paid
    kind: openai
    preset: deepseek
    model: deepseek-flash
    url: "https://deepseek.example"
    key_env: DEEPSEEK_API_KEY
    constrained: false
    max_tokens: 4000
    reasoning_tokens: 0
    price: { input: 0.30, output: 1.20 } # for a million tokens
    options: { top_p: 0.9 }
  deepseek-2: { <<: *paid, name: Second DeepSeek }
  claude-api:
    kind: anthropic
    model: claude-sample
    url: "https://anthropic.example"
    key_env: ANTHROPIC_API_KEY
    max_tokens: 4000
    reasoning_tokens: 2000
    options: { temperature: 1 }

  # Browser seats.
  chatgpt: { kind: browser, site: chatgpt, executable: chromium, operator_wait_seconds: 120 }
  gemini: { kind: browser, site: gemini, attach: "http://127.0.0.1:9222" }
  by-hand: { kind: relay }

  # Programs and agents.
  claude-code:
    kind: claude-cli
    command: claude
    model: sonnet
    url: "https://anthropic.example"
    key_env: ANTHROPIC_API_KEY
    pass_env: [HTTPS_PROXY]
  codex:
    kind: codex-cli
    command: codex
    model: gpt-sample
    url: "https://openai.example/v1"
    key_env: OPENAI_API_KEY
    pass_env: [HTTPS_PROXY]
  agent: { kind: a2a, url: "https://agent.example", key_env: AGENT_KEY }
  zero: { kind: a2a, url_env: AGENT_ZERO_URL }
  eliza: { kind: elizaos, url: "http://127.0.0.1:3000", agent: Eliza, key_env: ELIZA_KEY }

tables:
  round-table:
    name: The Round Table
    description: For hard questions.
    procedure: round
    chair: ougway
    seats: [chatgpt, claude-api, deepseek]
    bridge: agent
    memory: true
    anonymous: false
    quorum: 3
    pause: clarifications
    step: true
    budget: { tokens: 4000, turn_tokens: 600, turns: 6, passes: 3, cost: 0.5 }
    roles: { deepseek: challenger }
    auto_confirm: [v1, mcp]
  talk:
    procedure: parley
    seats: [deepseek, deepseek-2]
    charter: naming
    roles:
      # deepseek: specialist

memory:
  embedder: { kind: ollama, model: nomic-embed-text, url: "http://attic.example:11434" }
  chroma: { url: "http://127.0.0.1:8000" }

trusted_hosts: [attic.example] # counts as this machine
private_in_chat: false
operators: [operator@example.org]
private_ollama: "http://127.0.0.1:11435"

webhooks:
  board: { url: "https://board.example/hook", key_env: BOARD_KEY }
  pager: { url_env: PAGER_URL }

telegram:
  token_env: TELEGRAM_BOT_TOKEN
  users: [1001, "1002"]
  table: talk
  handoff_chat: -1003
  api_root: "https://telegram.example/"
