# The models that set-up fetches for someone who has none.
version: 1

# From Ollama's library. The first tier that the machine's memory and cores allow is used. Its strongest model is first.
# Each tier mixes three families, so that the seats do not share one model's blind spots.
tiers:
  - { memory_gb: 30, cores: 8, models: ["qwen3:8b", "gemma3:4b", "llama3.2:3b"] }
  - { memory_gb: 15, cores: 4, models: ["qwen3:4b-instruct", "gemma3:4b", "llama3.2:3b"] }
  - { memory_gb: 7, cores: 1, models: ["llama3.2:3b", "qwen2.5:1.5b", "gemma3:1b"] }
  - { memory_gb: 0, cores: 1, models: ["gemma3:1b", "llama3.2:1b", "qwen2.5:0.5b"] }
embedder: nomic-embed-text

# From Hugging Face, where Ollama's library is out of reach.
fallback:
  models: [smollm2-1.7b, smollm2-360m]
  embedder: all-minilm-l6-v2
# Models this small ramble and repeat themselves, so their seats get these settings.
imported_seat:
  context_tokens: 4096
  max_tokens: 400
  options: { temperature: 0.3, repeat_penalty: 1.1 }
imports:
  smollm2-1.7b:
    repository: HuggingFaceTB/SmolLM2-1.7B-Instruct
    weights_sha256: f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8
    quantize: q8_0
    files:
      &smollm2 [config.json, generation_config.json, special_tokens_map.json, tokenizer.json, tokenizer_config.json]
  smollm2-360m:
    repository: HuggingFaceTB/SmolLM2-360M-Instruct
    weights_sha256: e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e
    quantize: q8_0
    files: *smollm2
  smollm2-135m:
    repository: HuggingFaceTB/SmolLM2-135M-Instruct
    weights_sha256: 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c
    quantize: q8_0
    files: *smollm2
  all-minilm-l6-v2:
    repository: sentence-transformers/all-MiniLM-L6-v2
    weights_sha256: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db
    files:
      - 1_Pooling/config.json
      - config.json
      - modules.json
      - sentence_bert_config.json
      - special_tokens_map.json
      - tokenizer.json
      - tokenizer_config.json
