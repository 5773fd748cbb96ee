"""What a verifier's word makes of a fact's basis."""

from collections.abc import Iterable

from lumesage.records.pages import Basis, Location
from lumesage.records.review import FactReview


def _basis(location: Location, review: FactReview) -> Basis:
    # A page that LumeSage printed is known to show the value from before the correction.
    is_unlike_page = location.basis == "constructed" and review.verdict == "corrected"
    if is_unlike_page or review.verdict == "cannot_tell":
        return "disputed"
    return "simulated" if review.simulated else "verified"


def with_reviews(locations: Iterable[Location], reviews: Iterable[FactReview]) -> list[Location]:
    by_id = {review.field_id: review for review in reviews}
    return [
        at._replace(basis=_basis(at, by_id[at.field_id])) if at.field_id in by_id else at
        for at in locations
    ]
