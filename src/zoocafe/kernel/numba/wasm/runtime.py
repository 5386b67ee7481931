"""What kernels call in WebAssembly: Numba's reference counting, and the network's inner loop."""

from typing import Any

from llvmlite import ir

from zoocafe.kernel.numba import arrays
from zoocafe.kernel.numba.wasm.wrapper import call
from zoocafe.kernel.simd import LANES

_INT = ir.IntType(32)

# For one thread. An array's owner is its count of references, 16 bytes before its items.
_ALLOCATING = """
declare ptr @malloc(i32)
declare void @free(ptr)

define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %fits = icmp ult i64 %size, 2147483648
  %short = trunc i64 %size to i32
  %whole = add i32 %short, 16
  %asked = select i1 %fits, i32 %whole, i32 -1
  %owner = call ptr @malloc(i32 %asked)
  %failed = icmp eq ptr %owner, null
  br i1 %failed, label %done, label %own
own:
  store i32 1, ptr %owner
  br label %done
done:
  ret ptr %owner
}

define ptr @NRT_MemInfo_data_fast(ptr %owner) {
  %data = getelementptr inbounds i8, ptr %owner, i32 16
  ret ptr %data
}
"""
_COUNTING = """
define void @{name}(ptr %owner) {{
  %borrowed = icmp eq ptr %owner, null
  br i1 %borrowed, label %done, label %count
count:
  %before = load i32, ptr %owner
  %after = add i32 %before, {step}
  store i32 %after, ptr %owner
  %unused = icmp eq i32 %after, 0
  br i1 {releases}, label %release, label %done
release:
  call void @free(ptr %owner)
  br label %done
done:
  ret void
}}
"""


def modules() -> list[str]:
    up = _COUNTING.format(name="NRT_incref", step=1, releases="false")
    down = _COUNTING.format(name="NRT_decref", step=-1, releases="%unused")
    module, rows = ir.Module(), [arrays.ROW.as_pointer()] * 3
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), rows), "add_tile")
    function.attributes.add("noinline")  # One copy: in 128-bit instructions it is long.
    builder = ir.IRBuilder(function.append_basic_block())
    tile, source, target = function.args
    arrays.emit_add_tile(builder, tile, source, target, _nonzero_lanes)
    builder.ret_void()
    return [_ALLOCATING + up + down, str(module)]


def call_add_tile(builder: Any, *rows: Any) -> None:
    call(builder, "add_tile", ir.VoidType(), list(rows))


def _nonzero_lanes(builder: Any, row: Any) -> Any:
    """Sixteen lanes to a `bitmask`. Left to itself, LLVM takes them out one at a time."""
    four, flags = ir.VectorType(ir.FloatType(), 4), []
    for index in range(LANES // 4):
        place = builder.gep(builder.bitcast(row, four.as_pointer()), [_INT(index)], inbounds=True)
        flag = builder.fcmp_unordered("!=", builder.load(place, align=4), four(None))
        flags.append(builder.sext(flag, ir.VectorType(_INT, 4)))
    for bits, kinds in ((16, "v8i16.v4i32"), (8, "v16i8.v8i16")):
        name, kind = (
            f"llvm.wasm.narrow.signed.{kinds}",
            ir.VectorType(ir.IntType(bits), 128 // bits),
        )
        flags = [call(builder, name, kind, flags[n : n + 2]) for n in range(0, len(flags), 2)]
    lanes = ir.IntType(LANES)(0)
    for flag in reversed(flags):
        mask = builder.zext(call(builder, "llvm.wasm.bitmask.v16i8", _INT, [flag]), lanes.type)
        lanes = builder.or_(builder.shl(lanes, lanes.type(16)), mask)
    return lanes
