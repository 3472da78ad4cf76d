"""Makes PyCUDA hand over PTX that has its source lines."""

import functools
import hashlib
import json
from pathlib import Path

SOURCES = Path(__file__).parent.parent / "pycuda"


def keep_ptx(compiler):
    """Asks nvcc for a fatbin in place of a cubin, whose own copy of the PTX has no lines."""
    compile_plain = compiler.compile_plain

    @functools.wraps(compile_plain)
    def compile_fatbin(source, options, keep, nvcc, cache_dir, target="cubin"):
        if target == "cubin":
            source, target = kept(str(source)), "fatbin"
        return compile_plain(source, options, keep, nvcc, cache_dir, target)

    compiler.compile_plain = compile_fatbin


def kept(source):
    """PyCUDA deletes the file that it compiles, so the lines are said to be those of a copy."""
    text = source.encode()
    copy = SOURCES / (hashlib.sha256(text).hexdigest()[:12] + ".cu")
    try:
        SOURCES.mkdir(exist_ok=True)
        copy.write_bytes(text)
    except OSError:
        return source
    return f"#line 1 {json.dumps(str(copy), ensure_ascii=False)}\n{source}"
