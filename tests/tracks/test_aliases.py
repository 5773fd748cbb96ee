from lumesage.pages.deidentify.aliases import Aliases

KEY = b"k" * 32


def test_pseudonyms_depend_on_the_key_and_never_change():
    # From `printf '["patient", "0007"]' | openssl dgst -sha256 -hmac kkk...`.
    assert Aliases(KEY).patient("0007") == "P2DD2C5D5D173"
    assert Aliases(b"j" * 32).patient("0007") != Aliases(KEY).patient("0007")
    assert Aliases(KEY).visit("1", "A") != Aliases(KEY).visit("2", "A")
    assert Aliases().patient("0007") == "0007"


def test_each_patient_has_a_shift_of_their_own_into_the_past():
    shifts = {Aliases(KEY, shifts_dates=True).days(str(patient_id)) for patient_id in range(12)}
    assert len(shifts) > 6
    assert all(-365 <= days <= -1 for days in shifts)
