"""Write a Struct's JSON schema, in the subset that every vendor's strict mode accepts."""

from typing import Any

import msgspec

# Limits such as `maxItems` are refused by one vendor or another. They still hold when the reply is decoded.
_PLAIN_KEYWORDS = ("type", "enum", "description")


def strict_schema(reply_type: type[msgspec.Struct]) -> dict[str, Any]:
    schema = msgspec.json.schema(reply_type)
    return _strict(schema, schema["$defs"])


def _strict(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        node = {**definitions[node["$ref"].rpartition("/")[2]], **node}
    strict = {keyword: node[keyword] for keyword in _PLAIN_KEYWORDS if keyword in node}
    if "enum" in node and all(isinstance(value, str) for value in node["enum"]):
        strict["type"] = "string"
    if "anyOf" in node:
        strict["anyOf"] = [_strict(option, definitions) for option in node["anyOf"]]
    if "items" in node:
        strict["items"] = _strict(node["items"], definitions)
    if "properties" in node:
        fields = {name: _strict(field, definitions) for name, field in node["properties"].items()}
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return strict
