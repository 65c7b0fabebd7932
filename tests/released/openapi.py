"""Find what in a newer OpenAPI schema would break a program written against an older one."""

FLOORS, CEILINGS = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")


def breaks(old, new):
    return sorted(
        f"{method.upper()} {path}: {fault}"
        for path, operations in old["paths"].items()
        for method, before in operations.items()
        for fault in _of_an_operation(
            _whole(before, old), _whole(new["paths"].get(path, {}).get(method), new)
        )
    )


def _whole(part, schema):
    """Return part of a schema with its references filled in."""
    if isinstance(part, list):
        return [_whole(each, schema) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _whole(schema["components"]["schemas"][part["$ref"].split("/")[-1]], schema)
    whole = {name: _whole(each, schema) for name, each in part.items()}
    for each in whole.pop("allOf", []):
        whole = each | whole
    return whole


def _of_an_operation(old, new):
    if new is None:
        yield "is gone"
        return
    if {} in old.get("security", [{}]) and {} not in new.get("security", [{}]):
        yield "needs a token"
    yield from _of_a_shape(_parameters(old), _parameters(new), "parameters", is_sent=True)
    bodies = [each.get("requestBody", {}) for each in (old, new)]
    if bodies[1].get("required") and not bodies[0].get("required"):
        yield "needs a body"
    yield from _of_content(*bodies, "body", is_sent=True)
    for status, answer in old["responses"].items():
        if status in new["responses"]:
            yield from _of_content(answer, new["responses"][status], status, is_sent=False)
        else:
            yield f"no longer answers {status}"


def _parameters(operation):
    listed = operation.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": [each["name"] for each in listed if each.get("required")],
    }


def _of_content(old, new, where, *, is_sent):
    for kind, before in old.get("content", {}).items():
        after = new.get("content", {}).get(kind, {}).get("schema")
        yield from _of_a_shape(before["schema"], after, where, is_sent=is_sent)


def _of_a_shape(old, new, where, *, is_sent):
    """Yield the breaking changes to one shape.

    What a program sends may only be taken more freely, and what it gets may only grow.
    """
    if new is None:
        yield f"{where} is gone"
        return
    narrow, wide = (old, new) if is_sent else (new, old)
    if any(old.get(name) != new.get(name) for name in ("type", "format")):
        yield f"{where} is of another type"
    if narrow.get("nullable") and not wide.get("nullable"):
        yield f"{where} has changed in being null"
    for name in set(wide.get("required", [])) - set(narrow.get("required", [])):
        yield f"{where}.{name} has changed in being required"
    if set(old.get("enum", [])) - set(new.get("enum", old.get("enum", []))):
        yield f"{where} has lost a value"
    if is_sent and (_is_tighter(old, new) or old.get("default") != new.get("default")):
        yield f"{where} is taken differently"
    for name, before in old.get("properties", {}).items():
        after = new.get("properties", {}).get(name)
        yield from _of_a_shape(before, after, f"{where}.{name}", is_sent=is_sent)
    for name in ("items", "additionalProperties"):
        if isinstance(old.get(name), dict):
            yield from _of_a_shape(old[name], new.get(name), f"{where}[]", is_sent=is_sent)


def _is_tighter(old, new):
    far = float("inf")
    return (
        any(new.get(name, -far) > old.get(name, -far) for name in FLOORS)
        or any(new.get(name, far) < old.get(name, far) for name in CEILINGS)
        or new.get("pattern") not in (None, old.get("pattern"))
        or ("enum" in new and "enum" not in old)
    )
