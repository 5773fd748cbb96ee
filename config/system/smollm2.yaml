# Far too weak to be of use: it proves the wiring. See docs/how-to/test-a-local-model.md.
# python scripts/evaluate_local_model.py HuggingFaceTB/SmolLM2-135M-Instruct
smollm2:
  kind: endpoint
  base_url: http://127.0.0.1:8731/v1
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  images: false
  temperature: 0
  max_tokens: 128
  max_tokens_ceiling: 128 # more would only take longer
  stream: false
  repeats: 1

  context_tokens: 8192
  over_limit: record
  price: {input: 0, output: 0}
  bytes_per_token: 1.5

  concurrency: 1
  timeout_seconds: 600
