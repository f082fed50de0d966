"""Write the tables that give Terraform's types and fields their Pulumi names.

Usage: python -m scripts.terraform_names WHEEL_DIRECTORY PROVIDER_SCHEMAS

WHEEL_DIRECTORY holds the Pulumi SDKs, as `scripts/install-sdks` leaves them in `.tools/sdks`.
PROVIDER_SCHEMAS is what `tofu providers schema -json` prints for aws, google and azurerm.
"""

import json
import re
import sys
from pathlib import Path
from zipfile import ZipFile

from plangate.views import tables
from scripts.sdk_schemas import package_schema

from .exceptions import MODULE_WORDS, RESPELLED, TOKENS
from .pairing import module_and_class, pair_by_likeness
from .shapes import Json, Shapes, terraform_fields

_WHEELS = {
    "aws": "pulumi_aws",
    "google": "pulumi_gcp",
    "azurerm": "pulumi_azure",
    "scaleway": "pulumiverse_scaleway",
    "nomad": "pulumi_nomad",
    "cpln": "pulumiverse_cpln",
}
_TOKEN = re.compile(r"__self__\)\.__init__\(\n +'([^']+)'")
_OUTPUT_ALWAYS_SET = re.compile(r"    def (\w+)\(self\) -> pulumi\.Output\[(?!Optional)")


def outputs_always_set(wheel: Path) -> dict[str, set[str]]:
    """By token. An optional input that is among them is one that the provider fills in."""
    with ZipFile(wheel) as archive:
        sources = (archive.read(each).decode() for each in archive.namelist() if ".py" in each)
        return {
            token[1]: set(map(tables.camel_case, _OUTPUT_ALWAYS_SET.findall(source)))
            for source in sources
            if (token := _TOKEN.search(source))
        }


def current_resources(package: Json) -> dict[str, Json]:
    """The inputs of each token, without the tokens that are kept as the old names of others."""
    resources = package["resources"]
    old = {alias["type"] for each in resources.values() for alias in each["aliases"]}
    return {token: each["inputProperties"] for token, each in resources.items() if token not in old}


def paired_types(schemas: Json, resources: dict[str, Json]) -> dict[str, str]:
    inputs = {
        name: [
            key
            for key, field in terraform_fields(schema["block"]).items()
            if field.is_input and key not in ("id", "tags_all", "timeouts")
        ]
        for name, schema in schemas.items()
        if name not in TOKENS
    }
    free = {token: fields for token, fields in resources.items() if token not in TOKENS.values()}
    listed = {name: token for name, token in TOKENS.items() if name in schemas}
    return pair_by_likeness(inputs, free) | listed


def spelled_type(provider: str, token: str) -> str:
    module, name = module_and_class(token)
    prefix = MODULE_WORDS.get(provider, {}).get(module, module)
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    spelled = "_".join(dict.fromkeys(filter(None, (provider, prefix, words))))
    return RESPELLED.get(spelled, spelled)


def table_text(provider: str, wheel: Path, terraform: Json | None) -> str:
    package, always_set = package_schema(wheel), outputs_always_set(wheel)
    resources, shapes = current_resources(package), Shapes(package["types"])
    settings = package["provider"]["inputProperties"]
    types = {}
    if terraform:
        schemas = terraform["resource_schemas"]
        for name, token in sorted(paired_types(schemas, resources).items()):
            inputs = package["resources"][token]["inputProperties"]
            types[name] = token, shapes.compare(schemas[name]["block"], inputs, always_set[token])
        settings_shape = shapes.compare(terraform["provider"]["block"], settings)
    else:
        for token, inputs in sorted(resources.items()):
            types[spelled_type(provider, token)] = token, shapes.infer(inputs, always_set[token])
        settings_shape = shapes.infer(settings)
    print(f"{provider}: {len(types)} types. Unpaired fields:", *sorted(shapes.unpaired), sep="\n  ")
    # One entry a line, so that a diff shows what a new version changed.
    entries = ",\n".join(json.dumps({name: each})[1:-1] for name, each in types.items())
    text = '{"sdk": "%s",\n"settings": %d,\n"types": {\n%s\n},\n"shapes": [\n%s\n]}\n'
    sdk = " ".join(wheel.name.split("-")[:2])
    return text % (sdk, settings_shape, entries, ",\n".join(shapes.numbers))


if __name__ == "__main__":
    wheels, schema_file = map(Path, sys.argv[1:])
    found = json.loads(schema_file.read_bytes())["provider_schemas"]
    by_name = {address.rpartition("/")[2]: schema for address, schema in found.items()}
    for name, distribution in _WHEELS.items():
        (sdk_wheel,) = wheels.glob(f"{distribution}-*.whl")
        is_installable = name in ("aws", "google", "azurerm")
        table = table_text(name, sdk_wheel, by_name[name] if is_installable else None)
        (Path(tables.__file__).parent / f"{name}.json").write_text(table, encoding="utf-8")
