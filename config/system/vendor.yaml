# A closed product. `snakemake export` writes its prompts; see docs/reference/systems.md.
vendor:
  kind: imported
  model: ??? # the product and its version
  host: vendor # who gets the prompts; a private cohort needs this name in `authorised`
  replies: data/vendor-replies # a JSONL file, or a folder of them
  system_prompt: null # is exported in front of the benchmark's instructions
  images: true
  repeats: 1
  ignore_unknown_ids: false
  on_failure: stop # or record, which counts a prompt with no reply against the product
