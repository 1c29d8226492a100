"""Schemas for extraction tables. They are plain dicts, which the engine checks."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from ._encode import setting
from ._engine import call

Field = dict[str, Any]


def gr_field(
    description: str,
    type: Literal["string", "integer", "number", "boolean", "enum"] = "string",
    values: Iterable[Any] | None = None,
) -> Field:
    """Describe one field of an extraction table.

    The `type` decides how cells are read and the default level of measurement. An enum lists its
    `values`, lowest first if they have an order.
    """
    field = {"description": description, "type": type}
    if values is not None:
        field["values"] = setting(values)
    return gr_fields(field=field)["field"]


def gr_fields(**fields: Field | str) -> dict[str, Field]:
    """Make a schema from named `gr_field()` values. A bare string describes a string field."""
    call("check_schema", {"fields": setting(fields)})
    return {
        name: {"description": field, "type": "string"} if isinstance(field, str) else field
        for name, field in fields.items()
    }


def gr_protocol(
    name: str,
    question: str | None = None,
    include: Iterable[str] | None = None,
    exclude: Iterable[str] | None = None,
    fields: Mapping[str, Field | str] | None = None,
    **extra: Any,
) -> dict[str, Any]:
    """Keep a review's question and criteria with its schema. Only `fields` affects a result."""
    if fields is not None:
        call("check_schema", {"fields": setting(fields)})
    criteria = {"question": question, "include": include, "exclude": exclude}
    return {**extra, "class": "gr_protocol", "name": name, **criteria, "fields": fields}
