"""Seeded objects for a schema: mostly near what it allows, and sometimes well outside."""

import copy

_WORDS = ("a", "b", "ok", "x", "new", "shop", "web-1", "example.com", "/api", "Up", "é", "", "a b")
_FORMATTED = {
    "byte": ("aGk=", "aGk5", "+/8=", "aGk"),
    "cidr": ("10.0.0.0/8", "010.0.0.1/08", "::/0", "::ffff:1.2.3.4/100", "1.2.3.4/33"),
    "date": ("2024-01-01", "2024-02-29", "2023-02-29", "2024-1-1"),
    "date-time": ("2024-01-01T10:00:00Z", "2024-01-01T12:30:00.5+02:00", "2024-06-01t00:00:00z"),
    "duration": ("1d", "90m", "2 weeks", "P1D", "1.5h", "1y"),
    "email": ("a@example.com", "A <a@b>", '"a b"@c', "a@b (c)", "a..b@c", "a@"),
    "hostname": ("a.example", "a-b", "a-b-c", "é.example", "a.b1"),
    "ipv4": ("1.2.3.4", "01.2.3.4", "::ffff:1.2.3.4", "1.2.3.256"),
    "ipv6": ("::1", "fe80::1%eth0", "00001::1", "1:2:3:4:5:6:7:8"),
    "mac": ("00:11:22:33:44:55", "0011.2233.4455", "00:11-22:33:44:55"),
    "uri": ("https://example.com/a?b", "/a", "a/b", "http://a b"),
}
_STRAYS = (None, None, 0, -1, 1.5, 2**31, True, "", "x" * 70, [], ["a"], {}, {"stray": 1})
_METADATA = (
    {"labels": {"team": "a"}},
    {"labels": {"a/b/c": "a"}},
    {"labels": {"team": "a b"}},
    {"labels": {"team": 1}},
    {"annotations": {"Example.COM/a": "any text"}},
    {"finalizers": ["example.com/a"]},
    {"finalizers": ["a b"]},
    {"label": {}},
)


def custom_resource(random, crd, name):
    version = next(each for each in crd["spec"]["versions"] if each["storage"])
    properties = version["schema"]["openAPIV3Schema"]["properties"]
    body = {
        "apiVersion": f"{crd['spec']['group']}/{version['name']}",
        "kind": crd["spec"]["names"]["kind"],
        "metadata": {"name": name} | (random.choice(_METADATA) if random.random() < 0.05 else {}),
    }
    return body | {"spec": value_for(random, properties["spec"])}


def changed(random, crd, old):
    """`old` with a few of the fields in its spec taken from a fresh object."""
    new = copy.deepcopy(old)
    _mix(random, new, {"spec": custom_resource(random, crd, "")["spec"]}, chance=0)
    return new


def _mix(random, target, source, chance=0.3):
    for key, member in source.items():
        if random.random() < chance:
            target[key] = member
        elif isinstance(member, dict) and isinstance(target.get(key), dict):
            _mix(random, target[key], member)
        elif isinstance(member, list) and isinstance(target.get(key), list):
            target[key] = target[key][:: random.choice((1, -1))] + member[: random.randrange(2)]


def value_for(random, schema):
    if random.random() < 0.02:
        return copy.deepcopy(random.choice(_STRAYS))
    if "enum" in schema:
        return random.choice(schema["enum"])
    kind = schema.get("type") or random.choice(("string", "integer"))
    if kind == "object":
        return _object(random, schema)
    if kind == "array":
        size = schema.get("minItems", 0) + random.randrange(3)
        return [value_for(random, schema["items"]) for _ in range(size)]
    if kind == "string":
        return random.choice(_FORMATTED.get(schema.get("format"), _WORDS))
    if kind == "boolean":
        return random.random() < 0.5
    bounds = [int(schema[key]) for key in ("minimum", "maximum") if key in schema]
    number = random.choice(bounds or [0, 1, 2, 10]) + random.choice((-1, 0, 0, 0, 1))
    return number + random.choice((0, 0.25, 0.5)) if kind == "number" and number else number


def _object(random, schema):
    if isinstance(values := schema.get("additionalProperties"), dict):
        keys = random.sample(("a", "b", "x-y"), random.randrange(4))
        return {key: value_for(random, values) for key in keys}
    properties, required = schema.get("properties", {}), schema.get("required", ())
    chance = min(0.7, 2.5 / (len(properties) or 1))
    value = {
        key: value_for(random, child)
        for key, child in properties.items()
        if random.random() < (0.98 if key in required else chance)
    }
    if schema.get("x-kubernetes-embedded-resource") and random.random() < 0.9:
        value |= {"apiVersion": "v1", "kind": "Pod", "metadata": random.choice(_METADATA)}
    if schema.get("x-kubernetes-preserve-unknown-fields") and random.random() < 0.5:
        value[random.choice("pq")] = copy.deepcopy(random.choice(_STRAYS))
    return value
