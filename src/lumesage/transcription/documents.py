"""The list of report files, with each visit's photographs as one document."""

from collections import defaultdict
from collections.abc import Iterable

from lumesage.records.collation import Collated
from lumesage.records.files import digest
from lumesage.records.pages import Document


def collated_documents(listed: Iterable[Document], collation: Iterable[Collated]) -> list[Document]:
    places, members = {row.file: row for row in collation}, defaultdict(list)
    for document in listed:
        at = places.get(document.document_id)
        members[at.document_id if at else document.document_id].append(document)
    documents = []
    for document_id, (first, *others) in members.items():
        if at := places.get(first.document_id):
            own = [first, *others]
            first = first._replace(
                document_id=document_id,
                pages=sum(places[file.document_id].pages for file in own),
                content_digest=digest(sorted(file.content_digest or "" for file in own)),
            )
            if at.problem:
                first = first._replace(visit_id=None, matched_by="list", problem=at.problem)
        documents.append(first)
    return documents
