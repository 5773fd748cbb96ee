"""Makes the record of a withdrawal."""

import secrets
from datetime import UTC, datetime

from lumesage.intake.id_spellings import id_key
from lumesage.intake.withdrawn import Withdrawn, is_about
from lumesage.pipeline.forgetting.holdings import Holdings
from lumesage.pipeline.forgetting.removal import Removal
from lumesage.protocol.locks import hidden_side
from lumesage.records.files import file_digest
from lumesage.records.withdrawals import Withdrawal, quick_digest, read_withdrawals, slow_digest
from lumesage.settings.study import Study, input_path, workspace


def earlier_record(study: Study, name: str) -> Withdrawal | None:
    """One of the selected cohort comes first."""
    real = (each for each in read_withdrawals(workspace()) if not each.is_generated)
    return next((x for x in (*Withdrawn(study.cohort).records, *real) if is_about(x, name)), None)


def _new_record(holdings: Holdings, removal: Removal, patient_id: str) -> Withdrawal:
    study, register, names = holdings.study, holdings.register, removal.person.names
    fixed = {side: [x for x in ids if x not in names] for side, ids in study.split.fixed.items()}
    earlier = read_withdrawals(workspace())
    return Withdrawal(
        f"{datetime.now(UTC):%Y-%m-%d}-{len(earlier) + 1:03}-{secrets.token_hex(3)}",
        # With one salt, a run needs one digest of each id however many have withdrawn.
        earlier[0].salt if earlier else secrets.token_hex(16),
        study.cohort.name,
        is_generated=bool(study.generated) and patient_id in register.present,
        visits=len(removal.person.visit_ids),
        took_part=register.took_part(patient_id),
        any_spelling=[],
        exact_spelling=[],
        visit_ids=[],
        keys=[],
        hidden_sides=[
            hidden_side(study.split.model_copy(update=x)) for x in ({}, {"fixed": fixed})
        ],
    )


def record_of(holdings: Holdings, removal: Removal, patient_id: str) -> Withdrawal:
    """An earlier record of theirs is added to."""
    study, person = holdings.study, removal.person
    record = earlier_record(study, patient_id) or _new_record(holdings, removal, patient_id)
    exact = {name for name in person.names if holdings.register.has_double(name)}
    # A field's id is a digest of the patient's, which a quick digest would not protect.
    fields = {label.subject for label in holdings.labels if label.kind == "fact"}
    keys = [
        *(removal.keys & holdings.awaited) - fields,
        *(label.label_id for label in removal.labels),
        *(file_digest(input_path(study.scans or "") / file) for file in person.files),
    ]

    def with_digests(known: list[str], names: set[str]) -> list[str]:
        return sorted({*known, *(slow_digest(record.salt, name) for name in names)})

    return record._replace(
        any_spelling=with_digests(record.any_spelling, set(map(id_key, person.names - exact))),
        exact_spelling=with_digests(record.exact_spelling, exact),
        visit_ids=with_digests(record.visit_ids, person.visit_ids & person.telling),
        keys=sorted({*record.keys, *map(quick_digest, keys)}),
    )
