"""Bytes as text, in whichever encoding people's editors and shells chose."""

import codecs
import io
from collections.abc import Iterator

from zoocafe.core.messages import Problem

_CHUNK_BYTES = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def pieces_of(stream: io.BufferedIOBase) -> Iterator[str]:
    """A stream's text with plain newlines, a piece at a time, and as soon as it arrives."""
    data = stream.read1(_CHUNK_BYTES)
    encodings = _likely_encodings(data)
    decoder = codecs.getincrementaldecoder(encodings.pop(0))()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    ended = not data
    while True:
        try:
            text = decoder.decode(data, ended)
        except UnicodeDecodeError as error:
            if not encodings:
                raise Problem("file.encoding") from None
            data, decoder = error.object, codecs.getincrementaldecoder(encodings.pop(0))()
            continue
        if not text.isascii():
            encodings.clear()  # Until now, any of them would have given the same text.
        yield newlines.decode(text, ended)
        if ended:
            return
        data = stream.read1(_CHUNK_BYTES)
        ended = not data


def _likely_encodings(data: bytes) -> list[str]:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return [name]
    start = data[:400]
    # Without its mark, UTF-16 shows by the zero half of each ASCII character.
    evens, odds = start[::2].count(0), start[1::2].count(0)
    if max(evens, odds) > len(start) // 50:
        return ["utf-16-be" if evens > odds else "utf-16-le"]
    return ["utf-8", "cp932"]
