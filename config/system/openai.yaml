# Put a key from https://platform.openai.com/api-keys in OPENAI_API_KEY.
# https://developers.openai.com/api/docs/models/gpt-6-sol
openai:
  kind: endpoint
  base_url: https://api.openai.com/v1
  model: gpt-6-sol
  api_key_env: OPENAI_API_KEY
  store: false # or a project with logging on keeps every prompt and page
  images: true
  temperature: null # reasoning models reject it
  max_tokens: 16384 # reasoning counts
  max_tokens_field: max_completion_tokens
  response_format: text # or json_object, json_schema
  extra_body: {reasoning_effort: medium}
  repeats: 1

  max_images: 1500
  context_tokens: 922000 # the most input
  tokens_per_image: 2800 # a page is 2145 patches, which a model may count at more than a token each
  # USD. Check it on the page above: it changes, and is higher above 272,000 input tokens.
  price: {input: 2, output: 10} # a write to the cache counts as 1.25 times the input

  concurrency: 4
  requests_per_minute: null # your account's limits
  tokens_per_minute: null
  timeout_seconds: 900
