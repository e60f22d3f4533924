"""Telling what a later release wrote from what is damaged."""

from functools import cache

import msgspec
from msgspec import inspect


def is_unheard_of(body: str, kind: type) -> bool:
    """Whether `body` is sound JSON that names a fact, a field or a choice which `kind` lacks."""
    try:
        return _lacks(_shape_of(kind), msgspec.json.decode(body))
    except msgspec.DecodeError:
        return False


@cache
def _shape_of(kind: type) -> inspect.Type:
    return inspect.type_info(kind)


def _lacks(shape: inspect.Type, found: object) -> bool:
    match shape, found:
        case inspect.Metadata(type=inner), _:
            return _lacks(inner, found)
        case inspect.LiteralType(values=values), str() | int():
            return found not in values
        case inspect.StructType(fields=fields, tag_field=tag_field), dict(given):
            known = {field.encode_name: field.type for field in fields}
            names = given.keys() - {tag_field}
            return any(name not in known or _lacks(known[name], given[name]) for name in names)
        case inspect.UnionType(types=shapes), _:
            return _lacks_in_all(shapes, found)
        case inspect.CollectionType(item_type=inner), list(items):
            return any(_lacks(inner, item) for item in items)
        case inspect.DictType(value_type=inner), dict(given):
            return any(_lacks(inner, item) for item in given.values())
    return False


def _lacks_in_all(shapes: tuple[inspect.Type, ...], found: object) -> bool:
    tagged = [shape for shape in shapes if isinstance(shape, inspect.StructType) and shape.tag_field]
    if tagged and isinstance(found, dict) and isinstance(tag := found.get(tagged[0].tag_field), str):
        return all(_lacks(shape, found) for shape in tagged if shape.tag == tag)
    return any(_lacks(shape, found) for shape in shapes)
