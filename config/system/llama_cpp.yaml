# llama-server -hf ggml-org/Qwen3.8-27B-GGUF:Q4_K_M --ctx-size 131072 --parallel 1 --port 8080
# -hf also fetches the vision projector. With a local file, give it with --mmproj.
# https://github.com/ggml-org/llama.cpp/tree/master/tools/server
llama_cpp:
  kind: endpoint
  base_url: http://127.0.0.1:8080/v1
  # The server answers to any name. Change it with the weights, or the old replies are reused.
  model: ggml-org/Qwen3.8-27B-GGUF:Q4_K_M
  api_key_env: null # for a server started with --api-key
  images: true
  temperature: null # the server's own: at 0 the model's reasoning can loop
  max_tokens: 16384 # reasoning counts
  response_format: text # or json_object; json_schema is not always enforced
  extra_body: {chat_template_kwargs: {enable_thinking: true}}
  repeats: 1

  context_tokens: 131072 # --ctx-size over --parallel
  tokens_per_image: 2150 # one for each 32 x 32 pixels
  price: {input: 0, output: 0}

  concurrency: 1 # as --parallel
  timeout_seconds: 1800
