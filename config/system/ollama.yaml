# OLLAMA_CONTEXT_LENGTH=131072 ollama serve, then: ollama pull qwen3.8:27b
# Do not name a cloud model: the local server would pass the reports on to ollama.com.
# https://docs.ollama.com/api/openai-compatibility
ollama:
  kind: endpoint
  base_url: http://127.0.0.1:11434/v1
  model: qwen3.8:27b
  images: true
  temperature: null # the server's own: at 0 the model's reasoning can loop
  max_tokens: 16384 # reasoning counts
  response_format: text # or json_object, json_schema
  extra_body: {} # {reasoning_effort: none} turns reasoning off
  repeats: 1

  # Must match CONTEXT in `ollama ps`, which can be as low as 4096 unless set as above.
  # Ollama cuts a longer prompt and answers without an error.
  context_tokens: 131072
  tokens_per_image: 2150 # one for each 32 x 32 pixels
  price: {input: 0, output: 0}

  concurrency: 1 # as OLLAMA_NUM_PARALLEL
  timeout_seconds: 1800
