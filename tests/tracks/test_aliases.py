from literal_cohorts import Bench, generated

from lumesage.privacy.aliases import Aliases

KEY = b"k" * 32


def test_pseudonyms_depend_on_the_key_and_never_change():
    # From `printf '["patient", "0007"]' | openssl dgst -sha256 -hmac kkk...`.
    assert Aliases(KEY).patient("0007") == "P2DD2C5D5D173"
    assert Aliases(b"j" * 32).patient("0007") != Aliases(KEY).patient("0007")
    assert Aliases(KEY).visit("1", "A") != Aliases(KEY).visit("2", "A")
    assert Aliases().patient("0007") == "0007"


def test_an_item_keeps_no_real_id():
    cohort = generated(patients=2)
    for item in Bench(cohort).items():
        written = str(Aliases(KEY).item(item))
        assert not any(real in written for real in (item.item_id, item.patient_id, *item.visit_ids))


def test_shifted_dates_keep_every_interval_and_differ_between_patients():
    cohort = generated()
    moved = Aliases(KEY, shifts_dates=True).shifted(cohort)
    shifts = {}
    for table, field in (("visits", "registered_at"), ("labs", "dated_at"), ("exams", "dated_at")):
        for before, after in zip(getattr(cohort, table), getattr(moved, table), strict=True):
            shift = getattr(after, field) - getattr(before, field)
            assert shifts.setdefault(before.patient_id, shift) == shift
    assert all(-365 <= shift.days <= -1 for shift in shifts.values())
    assert len(set(shifts.values())) > 6
