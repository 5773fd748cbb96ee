# Alibaba Cloud Model Studio. Put a key from its console in DASHSCOPE_API_KEY.
# A key works in one region. This is Beijing; the page below has the other addresses.
# https://www.alibabacloud.com/help/en/model-studio/qwen-api-via-openai-chat-completions
dashscope:
  kind: endpoint
  base_url: https://dashscope.aliyuncs.com/compatible-mode/v1
  model: qwen3.7-plus
  api_key_env: DASHSCOPE_API_KEY
  images: true
  temperature: null # the model's own: at 0 its reasoning can loop
  max_tokens: 16384
  # Here max_tokens would leave reasoning unbounded. Models before Qwen3.5 know only that one.
  max_tokens_field: max_completion_tokens
  response_format: text # or json_object
  stream: true # some Qwen models reason only in a stream
  extra_body: {enable_thinking: true}
  repeats: 1

  max_images: 250
  max_image_mib: 10
  context_tokens: 983616
  tokens_per_image: 2150 # one for each 32 x 32 pixels
  price: null # {input: X, output: Y}; it depends on the region and the prompt's length

  concurrency: 4
  requests_per_minute: null
  tokens_per_minute: null
  timeout_seconds: 900
