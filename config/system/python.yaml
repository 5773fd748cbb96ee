# A Python function from messages to text; see docs/how-to/add-a-system.md.
# For a second one, copy this file and rename the key below.
python:
  kind: python
  target: ??? # module:function; for `answer` in the study's systems/mine.py, systems.mine:answer
  options: {} # passed to the function as keyword arguments
  host: null # each host that it sends prompts to, or localhost; a private cohort needs this
  system_prompt: null # goes in front of the benchmark's instructions
  model: null # the model behind it, whose name graders are then not shown
  version: null # change it to ask again, when the change is in no file
  files: [] # files and folders that it reads; an edit to one asks again
  api_key_env: null # the name of the environment variable that holds its key
  images: true # false marks track A "not applicable"
  repeats: 1

  trial_call: true # one call with invented words comes before the first real one
  on_failure: stop # or record, which counts an exception or a timeout against the system
  price: null # {input: 0.5, output: 2}, for a million tokens
  concurrency: 1 # each call under way has a process of its own
  requests_per_minute: null
  timeout_seconds: 300
  attempts: 3
