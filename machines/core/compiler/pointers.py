"""Teaches numba our records and arrays.

A record is a pointer, and an array a pointer with a length. Every load widens to 64 bits. Every
index is checked, and LLVM drops the check where a mask or a loop bound proves it. Each access
tells LLVM what it can't overlap, so a store to guest memory doesn't evict the CPU's registers.
"""

import hashlib
import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.core.datamodel import models, register_default
from numba.core.typeconv import Conversion
from numba.core.typing import signature, templates
from numba.core.typing.typeof import typeof_impl

from machines.core.compiler.host import STATUS_OUT_OF_RANGE
from machines.core.records import Array, Field, Record, is_record

BYTE, INT, POINTER = ir.IntType(8), ir.IntType(64), ir.IntType(8).as_pointer()
SCALARS = {None: types.none, int: types.int64, bool: types.boolean, float: types.float64}


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, cls: type[Record]) -> None:
        self.cls = cls
        super().__init__(f"{cls.__module__}.{cls.__qualname__}")

    def can_convert_to(self, context: Any, other: Any) -> Any:
        is_base = isinstance(other, RecordType) and issubclass(self.cls, other.cls)
        return Conversion.safe if is_base else None


class ArrayType(types.IterableType):  # type: ignore[misc]
    def __init__(self, kind: Array) -> None:
        self.kind = kind
        element = kind.element
        plain = float if element == "d" else int
        self.item = numba_type(plain if isinstance(element, str) else element)
        super().__init__(f"array of {element}")

    @property
    def iterator_type(self) -> Any:
        return ArrayIterator(self)


class ArrayIterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, array: ArrayType) -> None:
        self.array = array
        super().__init__(f"iterator over {array}", array.item)


def numba_type(kind: Any) -> Any:
    if isinstance(kind, Array):
        return ArrayType(kind)
    if isinstance(kind, tuple):
        return types.BaseTuple.from_types([numba_type(part) for part in kind])
    return RecordType(kind) if is_record(kind) else SCALARS[kind]


def _struct_model(**members: Any) -> Any:
    return lambda manager, type_: models.StructModel(manager, type_, list(members.items()))


register_default(RecordType)(models.OpaqueModel)
register_default(ArrayType)(_struct_model(data=types.voidptr, length=types.int64))
register_default(ArrayIterator)(
    _struct_model(data=types.voidptr, length=types.int64, index=types.EphemeralPointer(types.int64))
)


def _constant(module: Any, content: bytes) -> Any:
    name = "constant." + hashlib.sha256(content).hexdigest()[:16]
    if name not in module.globals:
        data = cgutils.global_constant(
            module, name, cgutils.make_bytearray(content), "linkonce_odr"
        )
        data.align = 16
    return module.globals[name].bitcast(POINTER)


def _require(context: Any, builder: Any, condition: Any) -> None:
    with cgutils.if_unlikely(builder, builder.not_(condition)):
        where = f"{context.fndesc.modname}.{context.fndesc.qualname}"
        message = _constant(builder.module, f"an index is out of range in {where}\0".encode())
        builder.store(message, builder.bitcast(builder.function.args[1], POINTER.as_pointer()))
        builder.ret(ir.IntType(32)(STATUS_OUT_OF_RANGE))


def _tagged(builder: Any, access: Any, family: str) -> Any:
    """Promise that `access` overlaps no access of another family."""
    add = builder.module.add_metadata
    node = add([family, add(["records"]), INT(0)])
    access.set_metadata("tbaa", add([node, node, INT(0)]))
    return access


def _array(builder: Any, data: Any, length: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [data, length])


# Fields


def _field_address(builder: Any, record: Any, field: Field) -> Any:
    address = builder.gep(record, [INT(field.offset)], inbounds=True)
    if field.kind in SCALARS:
        stored = ir.DoubleType() if field.kind is float else INT
        return builder.bitcast(address, stored.as_pointer())
    return address


@templates.infer_getattr
class _FieldTyping(templates.AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        field = record.cls._fields.get(name)
        return field and numba_type(field.kind)


def _get_field(context: Any, builder: Any, record_type: RecordType, record: Any, name: str) -> Any:
    field = record_type.cls._fields[name]
    address = _field_address(builder, record, field)
    if field.kind in SCALARS:
        value = _tagged(builder, builder.load(address), f"{field.owner}.{name}")
        return builder.icmp_signed("!=", value, INT(0)) if field.kind is bool else value
    return address if is_record(field.kind) else _array(builder, address, INT(field.count))


def _set_field(context: Any, builder: Any, call: Any, arguments: Any, name: str) -> None:
    field = call.args[0].cls._fields[name]
    if field.kind not in SCALARS:
        raise TypeError(f"{field.owner}.{name} can't be assigned as a whole")
    value = context.cast(builder, arguments[1], call.args[1], numba_type(field.kind))
    value = builder.zext(value, INT) if field.kind is bool else value
    store = builder.store(value, _field_address(builder, arguments[0], field))
    _tagged(builder, store, f"{field.owner}.{name}")


imputils.lower_getattr_generic(RecordType)(_get_field)
imputils.lower_setattr_generic(RecordType)(_set_field)
imputils.lower_cast(RecordType, RecordType)(lambda context, builder, source, target, value: value)


# Arrays


def _offset(builder: Any, kind: Array, data: Any, index: Any) -> Any:
    element = ir.ArrayType(BYTE, kind.element_size)
    address = builder.gep(builder.bitcast(data, element.as_pointer()), [index], inbounds=True)
    return builder.bitcast(address, POINTER)


def _stored_type(kind: Array) -> Any:
    return ir.DoubleType() if kind.element == "d" else ir.IntType(8 * kind.element_size)


def _load(builder: Any, kind: Array, address: Any) -> Any:
    if not isinstance(kind.element, str):
        return address
    value = builder.load(builder.bitcast(address, _stored_type(kind).as_pointer()))
    _tagged(builder, value, kind.element)
    if kind.element == "d":
        return value
    return builder.sext(value, INT) if kind.element.islower() else builder.zext(value, INT)


def _item_address(context: Any, builder: Any, kind: Array, array: Any, index: Any) -> Any:
    data, length = cgutils.unpack_tuple(builder, array, 2)
    _require(context, builder, builder.icmp_unsigned("<", index, length))
    return _offset(builder, kind, data, index)


def _get_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    kind = call.args[0].kind
    return _load(builder, kind, _item_address(context, builder, kind, *arguments))


def _set_item(context: Any, builder: Any, call: Any, arguments: Any) -> None:
    kind, (array, index, value) = call.args[0].kind, arguments
    stored = _stored_type(kind)
    address = builder.bitcast(
        _item_address(context, builder, kind, array, index), stored.as_pointer()
    )
    value = value if kind.element == "d" else builder.trunc(value, stored)
    _tagged(builder, builder.store(value, address), kind.element)


def _get_slice(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    data, length = cgutils.unpack_tuple(builder, arguments[0], 2)
    bounds = context.make_helper(builder, call.args[1], arguments[1])
    is_open = builder.icmp_signed("==", bounds.stop, INT(2**63 - 1))
    start, stop = bounds.start, builder.select(is_open, length, bounds.stop)
    _require(context, builder, builder.icmp_unsigned("<=", stop, length))
    _require(context, builder, builder.icmp_unsigned("<=", start, stop))
    data = _offset(builder, call.args[0].kind, data, start)
    return _array(builder, data, builder.sub(stop, start))


def _set_slice(context: Any, builder: Any, call: Any, arguments: Any) -> None:
    kind = call.args[0].kind
    target, room = cgutils.unpack_tuple(builder, _get_slice(context, builder, call, arguments), 2)
    source, length = cgutils.unpack_tuple(builder, arguments[2], 2)
    _require(context, builder, builder.icmp_unsigned("==", room, length))
    cgutils.raw_memmove(builder, target, source, length, INT(kind.element_size))


def _iterate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    index = cgutils.alloca_once_value(builder, INT(0))
    parts = [*cgutils.unpack_tuple(builder, arguments[0], 2), index]
    return cgutils.make_anonymous_struct(builder, parts)


def _next_item(context: Any, builder: Any, call: Any, arguments: Any, result: Any) -> None:
    kind = call.args[0].array.kind
    data, length, counter = cgutils.unpack_tuple(builder, arguments[0], 3)
    index = builder.load(counter)
    more = builder.icmp_signed("<", index, length)
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_load(builder, kind, _offset(builder, kind, data, index)))
        builder.store(builder.add(index, INT(1), flags=["nsw"]), counter)


class _ArrayTyping(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
        if not arguments or not isinstance(array := arguments[0], ArrayType):
            return None
        if self.key is len:
            return signature(types.int64, array)
        is_slice = arguments[1] == types.slice2_type
        index, value = (types.slice2_type, array) if is_slice else (types.int64, array.item)
        if self.key is operator.getitem:
            return signature(value, array, index)
        return signature(types.none, array, index, value)


for operation in (len, operator.getitem, operator.setitem):
    templates.infer_global(operation)(_ArrayTyping)

imputils.lower_builtin(len, ArrayType)(
    lambda context, builder, call, arguments: builder.extract_value(arguments[0], 1)
)
imputils.lower_builtin(operator.getitem, ArrayType, types.int64)(_get_item)
imputils.lower_builtin(operator.setitem, ArrayType, types.int64, types.Any)(_set_item)
imputils.lower_builtin(operator.getitem, ArrayType, types.SliceType)(_get_slice)
imputils.lower_builtin(operator.setitem, ArrayType, types.SliceType, ArrayType)(_set_slice)
imputils.lower_builtin("getiter", ArrayType)(_iterate)
imputils.lower_builtin("iternext", ArrayIterator)(
    imputils.iternext_impl(imputils.RefType.UNTRACKED)(_next_item)
)

# Tables

typeof_impl.register(memoryview)(lambda table, context: ArrayType(Array(table.format)))
imputils.lower_constant(ArrayType)(
    lambda context, builder, type_, table: _array(
        builder, _constant(builder.module, table.tobytes()), INT(len(table))
    )
)
