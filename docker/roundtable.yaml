# The settings that Compose begins with. The first start adds a starter table to them.
trusted_hosts: [ollama, chroma]
memory:
  chroma: { url: "http://chroma:8000" }
