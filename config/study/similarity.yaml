# @package _global_
study:
  name: similarity
  hypothesis: A rubric tells better answers from worse ones more often than similarity does.
  tasks: [2, 3, 6]
  track: B
  # Such as sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2. Needs the extra `embeddings`.
  embedding_model: null

# Made from the baseline's answers. They go to the judge and to graders like any others.
system:
  short_right: {kind: control, behaviour: short_right}
  long_wrong: {kind: control, behaviour: long_wrong}
  reworded: {kind: control, behaviour: reworded}
