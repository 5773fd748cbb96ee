"""Searches every byte of a folder, whatever compression or escaping it is stored under."""

import base64
import json
import zipfile
from contextlib import suppress

import pyarrow.parquet as pq


def readable(path):
    stored = path.read_bytes()
    texts = [stored.decode(errors="replace")]
    if stored.startswith(b"PAR1"):
        texts.append(str(pq.ParquetFile(path).read().to_pydict()))
    elif stored.startswith(b"PK"):
        with zipfile.ZipFile(path) as archive:
            texts += [archive.read(name).decode(errors="replace") for name in archive.namelist()]
    with suppress(ValueError):
        texts.append(str(json.loads(stored)))
    with suppress(ValueError):  # Snakemake's name for the record of a file
        texts.append(base64.urlsafe_b64decode(path.name).decode())
    return "\n".join(texts)


def places_of(words, root, but=("data", ".git")):
    """The files and folders that hold one of `words`, each with the first that it holds."""
    found = {}
    for path in root.rglob("*"):
        name = path.relative_to(root)
        if name.parts[0] not in but:
            text = f"{name}\n{readable(path) if path.is_file() else ''}"
            if word := next((word for word in words if word in text), None):
                found[name.as_posix()] = word
    return found
