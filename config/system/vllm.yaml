# vllm serve Qwen/Qwen3.8-27B --host 127.0.0.1 --reasoning-parser qwen3 --max-model-len 262144
# https://docs.vllm.ai/projects/recipes/en/latest/Qwen/Qwen3.5.html
vllm:
  kind: endpoint
  base_url: http://127.0.0.1:8000/v1
  model: Qwen/Qwen3.8-27B
  api_key_env: null # for a server started with --api-key
  images: true
  temperature: null # the model's own: at 0 its reasoning can loop
  max_tokens: 32768 # reasoning counts
  response_format: text # or json_object, json_schema
  extra_body: {chat_template_kwargs: {enable_thinking: true}}
  repeats: 1

  max_images: null # as --limit-mm-per-prompt, which older versions set to 1
  context_tokens: 262144 # as --max-model-len
  tokens_per_image: 2150 # one for each 32 x 32 pixels
  price: {input: 0, output: 0}

  concurrency: 16
  timeout_seconds: 1800
