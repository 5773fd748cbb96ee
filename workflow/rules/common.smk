# Each step's inputs and outputs are listed in lumesage.pipeline.graph, beside its rerun key.
# The user's raw files are no inputs: their digests are in the keys, so their paths may change.

# That report is one file, made to be passed on, so it gets only pages of the public edition.
IN_SNAKEMAKE_REPORT = [paths.PUBLIC_REPORT / f"{name}.html" for name in ("index", "tasks", "audit")]


def inputs(step):
    return lambda wildcards: plan.inputs(step, wildcards.get("job", ""))


def flagged(path):
    if path in IN_SNAKEMAKE_REPORT:
        return report(str(path), caption=f"../report/{path.stem}.rst", category="Results")
    return str(path) if path.suffix else directory(path)


def outputs(step):
    return list(map(flagged, graph.outputs(step, "{job}")))


def key(step):
    return lambda wildcards: plan.key(step, wildcards.get("job", ""))


def needs(step):
    def amount(need):
        return lambda wildcards, attempt: need.of(len(plan.patients), attempt)

    return {"mem_mb": amount(graph.megabytes(step)), "runtime": amount(graph.minutes(step))}


def step_and_wildcard(job):
    return job.rule.name.removesuffix("_endpoint"), job.wildcards.get("job", "")


def calling_systems():
    """A pattern, which matches nothing if there are none."""
    return "|".join(graph.calling_systems(plan.study)) or "(?!)"


def ocr_threads(wildcards):
    """A job a core is fastest, so jobs get more threads only when patients are fewer than cores."""
    if workflow.remote_exec or workflow.non_local_exec:
        return 1
    return max(1, workflow.cores // len(plan.patients))
