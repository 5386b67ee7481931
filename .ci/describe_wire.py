"""Write the OpenAPI description and the client's types, from the routes' own annotations.

Run it after changing a route, a request or an answer. A test fails until then.
"""

import inspect
import json
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from pydantic import TypeAdapter

from zoocafe.api.routes import ROUTES
from zoocafe.api.routing import JSON, File, Route
from zoocafe.tables.wire import answers, requests

ROOT = Path(__file__).resolve().parents[1]
Schema = dict[str, Any]
_BYTES = {"*/*": {"schema": {"type": "string", "contentMediaType": "application/octet-stream"}}}
_SCALARS = {"integer": "number", "null": "null", "object": "Record<string, any>", None: "any"}


def answer_type(route: Route) -> Any:
    """None for a page or another file that is not JSON."""
    kind = inspect.signature(route.handler).return_annotation
    if get_origin(kind) is Annotated:
        return get_args(kind)[1]
    return None if kind is File else kind or answers.Data


def body_type(route: Route) -> Any:
    """None unless the route takes JSON."""
    kind = route.body and route.body.annotation
    return kind if isinstance(kind, type) and issubclass(kind, requests.Body) else None


def openapi() -> Schema:
    kinds = [answers.Refused, answers.Push, requests.Hello, requests.Ping]
    kinds += [kind for route in ROUTES for kind in (answer_type(route), body_type(route)) if kind]
    found, named = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds],
        ref_template="#/components/schemas/{model}",
    )
    schemas = {kind: schema for (kind, _), schema in found.items()}
    paths: Schema = {}
    for route in ROUTES:
        paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = _operation(
            route, schemas
        )
    about = "docs/http.md explains these routes. A table's socket sends a `Push`."
    return {
        "openapi": "3.1.0",
        "info": {"title": "zoocafe", "version": "1", "description": about},
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "schemas": named["$defs"] | {"Push": schemas[answers.Push]},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schemas: dict[Any, Schema]) -> Schema:
    def content(kind: Any) -> Schema:
        return {"content": {JSON: {"schema": schemas[kind]}} if kind else _BYTES}

    parameters = [
        {
            "name": name,
            "in": "path" if f"{{{name}}}" in route.path else "query",
            "required": f"{{{name}}}" in route.path or parameter.default is parameter.empty,
            "schema": adapter.json_schema(),
        }
        for name, (parameter, adapter) in route.parameters.items()
    ]
    responses = {
        "200": {"description": "Done"} | content(answer_type(route)),
        "default": {"description": "Refused"} | content(answers.Refused),
    }
    body = {"requestBody": content(body_type(route))} if route.body else {}
    summary = route.handler.__name__.replace("_", " ").capitalize()
    return {"summary": summary, "parameters": parameters, **body, "responses": responses}


def typescript(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(typescript, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return f"Array<{typescript(schema['items'])}>"
    if "properties" in schema:
        fields = (
            f"{key}{'' if key in schema.get('required', ()) else '?'}: {typescript(value)}"
            for key, value in schema["properties"].items()
        )
        return f"{{ {'; '.join(fields)} }}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"Record<string, {typescript(values)}>"
    return str(_SCALARS.get(schema.get("type")) or schema["type"])


def client_types(described: Schema) -> str:
    """Each named type, and `Route`, which finds a request's body and answer by its path."""
    named = described["components"]["schemas"]
    lines = ["// Written by .ci/describe_wire.py from the routes. Don't edit it."]
    lines += [f"export type {name} = {typescript(schema)};" for name, schema in named.items()]
    lines += ["export type Route<R> ="]
    # A parameter matches slashes too, so the longer paths must be tried first.
    for path in sorted(described["paths"], key=lambda path: -path.count("/")):
        parts = ("${string}" if "{" in part else part for part in path.split("/")[2:])
        pattern = "/".join(parts)
        for method, operation in described["paths"][path].items():
            sent, given = (
                typescript(json_["schema"])
                if (json_ := part.get("content", {}).get(JSON))
                else "object"
                for part in (operation.get("requestBody", {}), operation["responses"]["200"])
            )
            request = f'`{method.upper()} {pattern}${{"" | `?${{string}}`}}`'
            lines += [f"  R extends {request} ? {{ body: {sent}; answer: {given} }} :"]
    return "\n".join([*lines, "  { body: never; answer: unknown };", ""])


def files() -> dict[Path, str]:
    described = openapi()
    return {
        ROOT / "docs/openapi.json": json.dumps(described, indent=1, ensure_ascii=False) + "\n",
        ROOT / "src/zoocafe/web/wire.d.ts": client_types(described),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8")
