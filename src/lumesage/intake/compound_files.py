"""Takes a stream out of a compound file, the container of .xls files, as [MS-CFB] lays it out."""

from struct import iter_unpack, unpack_from

SIGNATURE = b"\xd0\xcf\x11\xe0"
_LAST_SECTOR = 0xFFFFFFFA
_ENTRY_BYTES = 128
_MINI_SECTOR_BYTES = 64


def read_stream(file: bytes, names: tuple[str, ...]) -> tuple[str, bytes]:
    """The first of the streams that the file has, with its name. `names` are in lower case."""
    (shift,) = unpack_from("<H", file, 30)
    if shift not in (9, 12):
        raise ValueError("its sectors have no valid size")
    size = 2**shift
    _, directory, _, cutoff, mini_table, _, more, _ = unpack_from("<8I", file, 44)
    sectors = memoryview(file)[size:]
    table_sectors, seen = _numbers(file[76:512]), set()
    while more < _LAST_SECTOR and more not in seen:
        seen.add(more)
        *listed, more = _numbers(_joined(sectors, size, [more]))
        table_sectors += listed
    table = _numbers(_joined(sectors, size, [n for n in table_sectors if n < _LAST_SECTOR]))

    def stream(start: int) -> bytes:
        return _joined(sectors, size, _chain(table, start))

    entries = stream(directory)
    places: dict[str, tuple[int, int]] = {}
    for at in range(0, len(entries), _ENTRY_BYTES):
        name = entries[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
        places.setdefault(name.lower(), unpack_from("<II", entries, at + 116))
    for name in filter(places.__contains__, names):
        start, length = places[name]
        if length >= cutoff:
            content = stream(start)
        else:
            # Short streams lie in smaller sectors, inside the stream of the first entry.
            small = memoryview(stream(unpack_from("<I", entries, 116)[0]))
            content = _joined(
                small, _MINI_SECTOR_BYTES, _chain(_numbers(stream(mini_table)), start)
            )
        if len(content) < length:
            raise ValueError("it is cut short")
        return name, content[:length]
    raise ValueError("it holds no workbook")


def _numbers(content: bytes) -> list[int]:
    return [number for (number,) in iter_unpack("<I", content)]


def _chain(table: list[int], sector: int) -> list[int]:
    chain: list[int] = []
    while sector < _LAST_SECTOR:
        if sector >= len(table) or len(chain) > len(table):
            raise ValueError("its sectors are out of order or missing")
        chain.append(sector)
        sector = table[sector]
    return chain


def _joined(sectors: memoryview, size: int, chosen: list[int]) -> bytes:
    return b"".join(sectors[sector * size : (sector + 1) * size] for sector in chosen)
