# Each step's inputs and outputs are listed in lumesage.pipeline.graph, beside its rerun key.
# The user's raw files are no inputs: their digests are in the keys, so their paths may change.


def inputs(step):
    return lambda wildcards: plan.inputs(step, wildcards.get("job", ""))


def outputs(step):
    paths = graph.outputs(step, "{job}")
    return [str(path) if path.suffix else directory(path) for path in paths]


def key(step):
    return lambda wildcards: plan.key(step, wildcards.get("job", ""))


def patient(wildcards):
    return plan.patients[wildcards.job]


def ocr_threads(wildcards):
    """A job a core is fastest, so jobs get more threads only when patients are fewer than cores."""
    return max(1, workflow.cores // len(plan.patients))
