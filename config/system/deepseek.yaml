# Put a key from https://platform.deepseek.com/api_keys in DEEPSEEK_API_KEY.
# https://api-docs.deepseek.com/guides/vision
deepseek:
  kind: endpoint
  base_url: https://api.deepseek.com
  model: deepseek-flash # the one that takes images
  api_key_env: DEEPSEEK_API_KEY
  images: true
  temperature: null # has no effect while the model reasons
  max_tokens: 32768 # reasoning counts
  response_format: text # or json_object; json_schema is rejected
  extra_body: {thinking: {type: enabled}} # or disabled
  repeats: 1

  max_images: 600
  max_image_mib: 32
  max_request_mib: 48
  context_tokens: 1000000
  tokens_per_image: 1024 # the most: larger pages are scaled down
  price: null # {input: X, output: Y}; see https://api-docs.deepseek.com/quick_start/pricing

  concurrency: 8
  requests_per_minute: null
  tokens_per_minute: null
  timeout_seconds: 900 # a request may wait ten minutes in the queue
