from functools import cache

from lumesage.core.settings.cohort import GeneratedCohort
from lumesage.synthetic.cohorts import generate


def settings(shape="checkup", seed=0, patients=5):
    return GeneratedCohort(kind="generated", name="test", shape=shape, seed=seed, patients=patients)


@cache
def cohort(shape="checkup", seed=0, patients=5):
    return generate(settings(shape, seed, patients))
