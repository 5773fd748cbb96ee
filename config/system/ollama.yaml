# OLLAMA_NO_CLOUD=1 OLLAMA_CONTEXT_LENGTH=131072 ollama serve, then: ollama pull qwen3.8:27b
# https://docs.ollama.com/api/openai-compatibility
ollama:
  kind: endpoint
  base_url: http://127.0.0.1:11434/v1
  model: qwen3.8:27b
  images: true
  temperature: null # the model's own, as `ollama show` gives it: at 0 its reasoning can loop
  max_tokens: 16384 # reasoning counts
  response_format: text # or json_object, json_schema
  extra_body: {} # {reasoning_effort: none} turns reasoning off
  repeats: 1

  context_tokens: 131072 # CONTEXT in `ollama ps`, which can be as low as 4096 unless set as above
  tokens_per_image: 2150 # one for each 32 x 32 pixels
  price: {input: 0, output: 0}

  concurrency: 1 # as OLLAMA_NUM_PARALLEL
  timeout_seconds: 1800
