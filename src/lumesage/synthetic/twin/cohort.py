"""Puts the twin together, and decides how long each of its reports is."""

import random
from functools import cache

from lumesage.records.cohort import Cohort
from lumesage.records.content import load_content
from lumesage.settings.cohort import GeneratedCohort
from lumesage.synthetic.findings import summary, usual_conclusions
from lumesage.synthetic.report_layout import FRONT_PAGES
from lumesage.synthetic.report_matter import checkups
from lumesage.synthetic.twin.attendance import attendances
from lumesage.synthetic.twin.exams import exam_rows
from lumesage.synthetic.twin.labs import lab_rows
from lumesage.synthetic.twin.targets import out_of_reach, targets


def generate_twin(settings: GeneratedCohort) -> Cohort:
    """The twin as its reports print it."""
    chance = random.Random(f"twin/{settings.seed}")
    exams = load_content("synthetic/full_exams.yaml")["exams"]
    usual, wording = usual_conclusions(exams), load_content("synthetic/exams.yaml")["summary"]
    came = attendances(settings.patients, chance)
    cohort = Cohort(
        [each.visit for each in came], lab_rows(came, chance), exam_rows(came, exams, chance)
    )
    visits = [
        each.visit._replace(summary=summary(each.labs, each.exams, usual, wording))
        for each in checkups(cohort)
    ]
    return cohort._replace(visits=visits)


@cache
def page_counts(settings: GeneratedCohort) -> dict[str, int]:
    """Pages by visit id. A report with more in it is longer, and none has more than it can fill."""
    wanted = targets().pages
    room = {
        each.visit.visit_id: FRONT_PAGES + len(each.panels) + len(each.distinct_exams)
        for each in checkups(generate_twin(settings))
    }
    shortest, *between, longest = sorted(room, key=room.__getitem__)
    counts = dict.fromkeys(room, wanted.fewest) | {longest: wanted.most}
    spare = wanted.total - sum(counts.values())
    if spare < 0 or room[shortest] < wanted.fewest or room[longest] < wanted.most:
        raise out_of_reach("pages")
    for _ in range(spare):
        growing = [visit for visit in between if counts[visit] < min(room[visit], wanted.most)]
        if not growing:
            raise out_of_reach("pages")
        counts[max(growing, key=lambda visit: room[visit] / counts[visit])] += 1
    return counts
