version: 1
default_table: round-table
seats:
  ougway: { kind: ollama, name: Little Ougway, model: "qwen3:8b", url: "http://127.0.0.1:11434" }
  deepseek:
    kind: openai
    model: deepseek-flash
    url: "https://api.deepseek.com"
    key_env: DEEPSEEK_API_KEY
    price: { input: 0.30, output: 1.20 } # your own figures, for a million tokens
  chatgpt: { kind: browser, site: chatgpt }
  claude: { kind: browser, site: claude }
tables:
  round-table: { chair: ougway, seats: [chatgpt, claude, deepseek], memory: true }
  frugal:
    chair: ougway
    seats: [deepseek]
    roles: { deepseek: challenger }
    budget: { tokens: 2000, cost: 0.05 }
memory:
  embedder: { kind: ollama, model: nomic-embed-text, url: "http://127.0.0.1:11434" }
