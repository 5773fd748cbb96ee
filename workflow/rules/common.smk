# What the rules share.
#
# The rules are the only list of what each step reads and writes. lumesage.pipeline.graph reads
# their `input` and `output` sections as text, for the rerun keys and for commands that run without
# Snakemake. So write an input as made_by("rule"), and an output as a literal path.
#
# {job} is a patient's pseudonym or, in `ask`, a system's name. The user's own files are not inputs:
# their digests are in the rerun keys, so that they can be moved without a rerun.


def made_by(*steps, with_scans=None):
    """The files that those rules write, leaving out the rules that this study does not need.

    One patient's job gets only that patient's files. `with_scans` names a further rule, which is
    read only if the cohort has scanned reports.
    """
    if with_scans and plan.study.scans:
        steps += (with_scans,)
    return lambda wildcards: plan.files_made_by(steps, wildcards.get("job", ""))


def key(step):
    """A digest of the step's code, settings and inputs. Snakemake reruns a job when it changes."""
    return lambda wildcards: plan.key(step, wildcards.get("job", ""))


def amount(base, per_patient=0):
    """A job's memory or runtime, which grows with the cohort and doubles with each attempt.

    A job that failed most likely ran out of memory or time.
    """
    return lambda wildcards, attempt: round(
        (base + per_patient * len(plan.patients)) * 2 ** (attempt - 1)
    )


# What a job asks a cluster for. The runtime is in minutes.
WHOLE_COHORT = {"mem_mb": amount(1500, per_patient=6), "runtime": amount(20, per_patient=0.2)}
DRAWS_PAGES = {"mem_mb": amount(1500, per_patient=1), "runtime": amount(20)}
READS_PAGES = {"mem_mb": amount(2000, per_patient=1), "runtime": amount(60)}


def ocr_threads(wildcards):
    """An OCR job's threads: one, which is fastest, unless cores outnumber patients."""
    if workflow.remote_exec or workflow.non_local_exec:
        return 1
    return max(1, workflow.cores // len(plan.patients))


def calling_systems():
    """A regular expression for the systems that call an endpoint. It may match nothing."""
    return "|".join(graph.calling_systems(plan.study)) or "(?!)"


def step_and_wildcard(job):
    return job.rule.name.removesuffix("_endpoint"), job.wildcards.get("job", "")
