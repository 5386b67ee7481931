"""Bytes as text, in whichever encoding people's editors and shells chose."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress

from zoocafe.text.messages import Problem

_CHUNK_BYTES = 1 << 16
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932")


def pieces_of(stream: io.BufferedIOBase) -> Iterator[str]:
    """A stream's text with plain newlines, a piece at a time, and as soon as it arrives."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    encoding, ended = "ascii", False
    while not ended:
        data = stream.read1(_CHUNK_BYTES)
        if encoding == "ascii":  # The first Japanese name may come many records into a file.
            # Finish the line, so that no character is cut in two. That can't work in UTF-16 or 32.
            if data and b"\0" not in data and not data.endswith((b"\n", b"\r")):
                data += stream.readline(_CHUNK_BYTES)
            encoding = _encoding_of(data)
            decoder = codecs.getincrementaldecoder(encoding)()
        ended = not data
        try:
            yield newlines.decode(decoder.decode(data, ended), ended)
        except UnicodeError:
            raise Problem("file.encoding") from None


def _encoding_of(data: bytes) -> str:
    with suppress(UnicodeError):  # Plain UTF-8 needs no guess, and so no chardet.
        if "\0" not in codecs.utf_8_decode(data, "strict", len(data) < _CHUNK_BYTES)[0]:
            return "ascii" if data.isascii() else "utf-8-sig"
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding=None)
    # It names none for Shift_JIS that has only a character or two of Japanese.
    return found["encoding"] or "cp932"
