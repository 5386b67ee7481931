"""Making one object file into an Emscripten shared library, which needs no linker.

LLVM's position-independent object is already a valid module, whose addresses count from
`__memory_base`. It lacks only a header that asks for room, and its data must go to that room.
The formats are in WebAssembly's tool-conventions: Linking.md and DynamicLinking.md.
"""

from io import BytesIO

_CUSTOM, _IMPORTS, _DATA, _DATA_COUNT = 0, 2, 11, 12
_ALIGNMENT_BITS = 4


def shared_library(object_file: bytes) -> bytes:
    reader, sections = BytesIO(object_file), {}
    magic = reader.read(8)
    while kind := reader.read(1):
        sections[kind[0]] = body = reader.read(_read_number(reader))
        if kind[0] == _CUSTOM and body.startswith(_sized(b"reloc.DATA")):
            raise NotImplementedError("a kernel has a constant that holds an address")
    imports, data = sections[_IMPORTS], _joined(BytesIO(sections[_DATA]))

    sections[_IMPORTS] = imports.replace(_sized(b"__linear_memory"), _sized(b"memory"))
    # These are the only two globals. One segment is copied to `global.get __memory_base`.
    base = b"__stack_pointer" in imports[: imports.index(b"__memory_base")]
    sections[_DATA] = bytes([1, 0, 0x23, base, 0x0B]) + _sized(data)
    del sections[_CUSTOM], sections[_DATA_COUNT]
    room = _number(len(data)) + bytes([_ALIGNMENT_BITS, 0, 0])  # And no room in the table.
    sections = {_CUSTOM: _sized(b"dylink.0") + b"\1" + _sized(room)} | sections
    return magic + b"".join(bytes([kind]) + _sized(body) for kind, body in sections.items())


def _joined(segments: BytesIO) -> bytes:
    data = b""
    for _ in range(_read_number(segments)):
        segments.read(2)  # Its flags, and `i32.const`.
        data = data.ljust(_read_number(segments), b"\0")
        segments.read(1)  # `end`
        data += segments.read(_read_number(segments))
    return data


def _read_number(reader: BytesIO) -> int:
    """In LEB128: seven bits a byte, lowest first."""
    [byte] = reader.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(reader)


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)


def _sized(body: bytes) -> bytes:
    return _number(len(body)) + body
