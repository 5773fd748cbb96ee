# Any OpenAI-compatible server. For a second model, copy this file and rename the key below.
endpoint:
  kind: endpoint
  base_url: http://127.0.0.1:8000/v1
  model: ???
  api_key_env: null # the name of the environment variable that holds the key
  images: true # false marks track A "not applicable"
  temperature: 0 # null leaves it out of the request
  max_tokens: 1024
  max_tokens_field: max_tokens # OpenAI's reasoning models want max_completion_tokens
  response_format: text # or json_object, json_schema
  stream: false
  extra_body: {}
  repeats: 1

  max_images: null # in one request
  max_image_mib: null # as sent, in base64
  context_tokens: null
  over_limit: stop # before any call; or record, which counts those items as failed
  price: null # {input: 0.5, output: 2}, for a million tokens
  bytes_per_token: 2 # these two are for estimates
  tokens_per_image: 2800

  concurrency: 4
  requests_per_minute: null
  tokens_per_minute: null
  timeout_seconds: 300 # for one try, from start to end
  attempts: 3
  max_wait_seconds: 60 # the longest Retry-After that is waited for
