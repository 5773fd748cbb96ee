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
  extra_body: {}
  concurrency: 4
  timeout_seconds: 300
  attempts: 3
  max_wait_seconds: 60 # the longest Retry-After that is waited for
