"""Python's values as the `key=value` texts that `volley --set` takes."""

import json
from collections.abc import Iterable, Mapping
from numbers import Integral, Real

import numpy as np

Overrides = Mapping[str, object] | Iterable[str]


def toml_value(value: object) -> str:
    if isinstance(value, (np.generic, np.ndarray)):
        return toml_value(value.tolist())
    if isinstance(value, (bool, str)):
        # JSON's escapes are TOML's too, but TOML also needs one for DEL.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real):
        return repr(float(value))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml_value(str(key))} = {toml_value(value[key])}" for key in value) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    raise TypeError(f"a scenario cannot hold the value {value!r}")


def assignments(overrides: Overrides) -> list[str]:
    if isinstance(overrides, Mapping):
        return [f"{key}={toml_value(value)}" for key, value in overrides.items()]
    texts = list(overrides)
    if isinstance(overrides, str) or not all(isinstance(text, str) for text in texts):
        raise TypeError("`overrides` must be a dict, or a list of 'key=value' strings")
    return texts
