"""Read a workload.yaml (see docs/workloads.md) into NumPy arrays and packed kernel arguments."""
import re
import struct
from pathlib import Path

import numpy as np
import yaml

DTYPES = {"u8": "u1", "s8": "i1", "u16": "u2", "s16": "i2", "u32": "u4", "s32": "i4", "u64": "u8", "s64": "i8",
          "f16": "f2", "bf16": "u2", "f32": "f4", "f64": "f8"}
FLOATS = ("f16", "bf16", "f32", "f64")
OBJECTS = ("tensorMaps", "textures", "surfaces")  # sections whose entries are views of a buffer, and can be arguments


def load(folder: Path) -> dict:
    workload = yaml.safe_load((folder / "workload.yaml").read_text())
    for kind in ("buffers", "symbols"):
        for name, spec in (workload.get(kind) or {}).items():
            if "address" in spec:
                raise SystemExit(f"{folder}: {name} has an address, which a real GPU cannot be given")
    return workload


def splitmix64(seed: int, count: int) -> np.ndarray:
    z = np.uint64(seed) + np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


def fill(spec: dict, folder: Path) -> np.ndarray:
    kind, count = spec["type"], spec["count"]
    if "file" in spec:
        path = folder / spec["file"]
        return np.load(path).ravel() if path.suffix == ".npy" else np.fromfile(path, DTYPES[kind])
    real = kind in FLOATS
    wide = (lambda v: np.array(v, np.float64)) if real else (lambda v: np.array([int(x) % 2**64 for x in v], np.uint64))
    if "uniform" in spec:
        low, high = spec["uniform"]
        bits = splitmix64(spec["seed"], count)
        if real:
            values = low + (high - low) * ((bits >> np.uint64(11)) * 2.0**-53)
        else:
            values = wide([low]) + (bits >> np.uint64(1)) % wide([high - low])
    elif "iota" in spec:
        start, step = wide(spec["iota"])
        values = start + np.arange(count).astype(start.dtype) * step
    else:
        pattern = wide(spec.get("values", [spec.get("constant", 0)]))
        values = np.tile(pattern, -(-count // len(pattern)))[:count]
    if kind == "bf16":
        word = values.astype(np.float32).view(np.uint32)
        return ((word + 0x7FFF + ((word >> 16) & 1)) >> 16).astype(np.uint16)
    return values.astype(DTYPES[kind])


def as_doubles(array: np.ndarray, kind: str) -> np.ndarray:
    if kind == "bf16":
        array = (array.astype(np.uint32) << 16).view(np.float32)
    return array.astype(np.float64)


def parameters(ptx: str, kernel: str) -> list[tuple[str, int]]:
    """Each parameter of an entry as (PTX type, size in bytes)."""
    entry = re.search(rf"\.entry\s+{re.escape(kernel)}\s*\((.*?)\)", re.sub(r"//.*", "", ptx), re.S)
    assert entry, f"no kernel {kernel}"
    declared = []
    for text in filter(str.strip, entry.group(1).split(",")):
        letter, bits = re.search(r"\.([usbf])(8|16|32|64)\b", text).groups()
        length = re.search(r"\[(\d+)\]", text)
        declared.append((letter + bits, int(bits) // 8 * (int(length.group(1)) if length else 1)))
    return declared


def scalar(kind: str, value: float) -> bytes:
    bits = int(kind[1:])
    if kind[0] == "f" or (kind[0] == "b" and isinstance(value, float)):
        return struct.pack({16: "<e", 32: "<f", 64: "<d"}[bits], value)
    return (int(value) % 2**bits).to_bytes(bits // 8, "little")


def pack(argument: object, kind: str, size: int, named: dict[str, bytes]) -> bytes:
    """`named` holds what each name stands for: a buffer's address, a tensor map, a texture's or surface's handle."""
    if isinstance(argument, str):
        assert len(named[argument]) == size, f"{argument} is {len(named[argument])} bytes, for a parameter of {size}"
        return named[argument]
    if not isinstance(argument, list):
        return scalar(kind, argument)
    packed = b""
    for field in argument:
        (field_kind, value), = field.items()
        data = named[value] if field_kind in ("ptr", "tensorMap") else scalar(field_kind, value)
        packed += bytes(-len(packed) % len(data)) + data
    assert len(packed) <= size, f"struct of {len(packed)} bytes for a parameter of {size}"
    return packed.ljust(size, b"\0")
