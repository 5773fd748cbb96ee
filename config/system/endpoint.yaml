# Any OpenAI-compatible server. For a second model, copy this file and rename the key below.
endpoint:
  kind: endpoint
  base_url: http://127.0.0.1:8000/v1
  model: ???
  api_key_env: null # the name of the environment variable that holds the key
  headers_env: null # of one that holds further headers, a `Name: value` on each line
  store: null # null tells OpenAI's models `store: false`, and others nothing
  system_prompt: null # goes in front of the benchmark's instructions
  images: true # false marks track A "not applicable"
  temperature: 0 # null leaves it out of the request
  max_tokens: 1024 # of a first try: a reply that is cut off is asked for again with more room
  max_tokens_ceiling: null # the most that it gets; null means 65536
  max_tokens_field: max_tokens # OpenAI's reasoning models want max_completion_tokens
  response_format: text # or json_object, json_schema
  stream: false
  extra_body: {}
  repeats: 1

  max_images: null # in one request
  max_image_mib: null # as sent, in base64
  max_request_mib: null
  context_tokens: null
  over_limit: stop # or record, which counts a prompt that is too large against the system
  on_failure: stop # or record, which counts a failed call against it
  price: null # {input: 0.5, output: 2}, for a million tokens
  bytes_per_token: 2 # these two are for estimates
  tokens_per_image: 2800

  concurrency: 4
  requests_per_minute: null
  tokens_per_minute: null
  timeout_seconds: 300 # for a first try, from start to end
  attempts: 3
  max_wait_seconds: 60 # the longest pause; throttling is waited out for five times this
