# Far too weak to be of use: it proves the wiring. See docs/how-to/test-a-local-model.md.
# python scripts/evaluate_local_model.py HuggingFaceTB/SmolVLM-256M-Instruct
smolvlm:
  kind: endpoint
  base_url: http://127.0.0.1:8731/v1
  model: HuggingFaceTB/SmolVLM-256M-Instruct
  images: true
  temperature: 0
  max_tokens: 200
  max_tokens_ceiling: 200 # more would only take longer
  stream: false
  repeats: 1

  context_tokens: 8192
  over_limit: record
  price: {input: 0, output: 0}
  bytes_per_token: 1.5
  tokens_per_image: 870

  concurrency: 1
  timeout_seconds: 600
