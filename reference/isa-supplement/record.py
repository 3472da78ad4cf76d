#!/usr/bin/env python3
"""Run the forms of forms.py that ptxas accepts on an sm_90 GPU, and write one gzip'd JSON Lines file."""
import argparse
import gzip
import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import cupy
import numpy as np

from forms import BITS, Form, candidates

METADATA = {"pairs": [4, 14], "ordered": [4, 8, 9, 12, 13, 14], "unordered": [n for n in range(16) if n % 5]}
FIELDS = {"e4m3": (4, 3), "e5m2": (5, 2), "f16": (5, 10), "bf16": (8, 7), "tf32": (8, 23), "f32": (8, 23), "f64": (11, 20)}
TEMPLATE = """\
.version 9.0
.target sm_90a
.address_size 64
.visible .entry form(.param .u64 inputs, .param .u64 outputs) {{
  .reg .b32 %lane, %i<32>, %o<8>; .reg .b64 %in, %out, %from, %to;
  ld.param.u64 %in, [inputs]; ld.param.u64 %out, [outputs];
  mov.u32 %lane, %tid.x; mad.wide.u32 %from, %lane, 4, %in; mad.wide.u32 %to, %lane, 4, %out;
  {loads}
  {body}
  {stores}
  ret;
}}
"""


def float_bits(kind: str, case: int, rng: Random) -> int:
    """Cases take turns: similar sizes, the whole finite range, tiny sizes, and special values among ordinary ones."""
    exponent_bits, fraction_bits = FIELDS[kind]
    top = (1 << exponent_bits) - 1
    exponent, fraction = top // 2 + rng.randint(-4, 3), rng.getrandbits(fraction_bits)
    if case % 4 == 1:
        exponent = rng.randrange(top) if rng.random() < 0.3 else exponent
    elif case % 4 == 2:
        tiny = top // 4 - rng.randint(0, 9) if kind in ("bf16", "tf32") else rng.randint(0, 2)
        exponent, fraction = (0, 0) if rng.random() < 0.4 else (tiny, fraction)
    elif case % 4 == 3 and rng.random() < 0.1:
        exponent, fraction = rng.choice([(0, 0), (0, 0), (0, fraction), (top - 1, fraction), (top, 0), (top, 0), (top, 1)])
    return (rng.getrandbits(1) << exponent_bits | exponent) << fraction_bits | fraction


def word(kind: str, position: int, case: int, rng: Random) -> int:
    """The word at a position of the input buffer."""
    if kind.startswith("index"):  # each element holds its own index, a digit of it in each case if it is narrow
        bits = int(kind[5:])
        if bits < 8:
            return rng.getrandbits(32)
        bits = min(bits, 32)
        return sum(((position * 32 // bits + i) >> case * bits) % (1 << bits) << i * bits for i in range(32 // bits))
    if kind in FIELDS:
        bits = min(BITS.get(kind, 32), 32)
        return sum(float_bits(kind, case, rng) << shift for shift in range(0, 32, bits))
    if kind == "s32" and case % 2:
        return ((1 << 31) + rng.randint(-1, 1) * rng.getrandbits(rng.randint(6, 16))) % (1 << 32)
    if kind == "edges":
        mixed = sum(rng.choice([0, 0, 1, 0x7F, 0x80, 0xFF, rng.getrandbits(8)]) << shift for shift in (0, 8, 16, 24))
        return rng.choice([mixed, mixed, rng.getrandbits(32), rng.randrange(40), rng.choice([1 << 31, (1 << 31) - 1, (1 << 32) - 1])])
    if kind in METADATA:
        return sum(rng.choice(METADATA[kind]) << shift for shift in range(0, 32, 4))
    if kind == "nans":
        return rng.choice([0x7FF00000, 0xFFF80000, 0x3FF00000]) | rng.getrandbits(8)
    if kind == "oob":
        return sum(rng.choice([0x7FF7, 0xFFF7, 0x7FFF, 0x3C00, 0x3C00, 0xC200]) << shift for shift in (0, 16))
    return rng.getrandbits(32)


def assemble(form: Form, cubin: Path) -> bool:
    loads = " ".join(f"ld.global.b32 %i{i}, [%from+{4 * form.threads * i}];" for i in range(len(form.inputs)))
    stores = " ".join(f"st.global.b32 [%to+{4 * form.threads * i}], %o{i};" for i in range(form.outputs) if "[%out]" not in form.body)
    source = cubin.with_suffix(".ptx")
    source.write_text(TEMPLATE.format(loads=loads, body=form.body, stores=stores))
    done = subprocess.run(["ptxas", "-arch=sm_90a", source, "-o", cubin], capture_output=True, text=True, check=False)
    if done.returncode:
        print("left out:", form.body[:100], done.stderr.splitlines()[0].partition(";")[2])
    return not done.returncode


def record(form: Form, cubin: Path, cases: int, seed: int) -> str:
    kernel, rng, runs = cupy.RawModule(path=str(cubin)).get_function("form"), Random(f"{seed} {form.body}"), []
    is_layout = form.inputs[0].startswith("index")
    for case in range(1 + (form.inputs[0] == "index8") if is_layout else cases):
        inputs = [word(form.inputs[i // form.threads], i, case, rng) for i in range(form.threads * len(form.inputs))]
        outputs = cupy.zeros(form.threads * form.outputs, np.uint32)
        kernel((1,), (form.threads,), (cupy.asarray(np.array(inputs, np.uint32)), outputs))
        runs.append({"in": " ".join(f"{w:x}" for w in inputs), "out": " ".join(f"{w:x}" for w in outputs.tolist())})
    return json.dumps({"family": form.family, "body": form.body, "runs": runs}, separators=(",", ":")) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, metavar="FILE.jsonl.gz")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the runs of each form and the video forms")
    cases = {"tensor": 4, "video": 1, "corner": 2, "sparse": 4, "warpgroup": 4}
    parser.add_argument("--families", nargs="+", choices=cases, default=list(cases))
    options = parser.parse_args()
    forms = [form for form in candidates(16 * options.scale) if form.family in options.families]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(16) as threads:
        cubins = [Path(folder, f"form{i}.cubin") for i in range(len(forms))]
        accepted = list(threads.map(assemble, forms, cubins))
        lines = [
            record(form, cubin, cases[form.family] * options.scale, options.seed)
            for form, cubin, ok in zip(forms, cubins, accepted, strict=True)
            if ok
        ]
    options.output.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"{len(lines)} of {len(forms)} forms")


if __name__ == "__main__":
    main()
