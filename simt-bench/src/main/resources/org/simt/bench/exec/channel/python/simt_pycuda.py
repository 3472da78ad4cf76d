"""Makes PyCUDA hand over PTX that has its source lines."""

import functools


def keep_ptx(compiler):
    """Asks nvcc for a fatbin in place of a cubin, whose own copy of the PTX has no lines."""
    compile_plain = compiler.compile_plain

    @functools.wraps(compile_plain)
    def compile_fatbin(source, options, keep, nvcc, cache_dir, target="cubin"):
        target = "fatbin" if target == "cubin" else target
        return compile_plain(source, options, keep, nvcc, cache_dir, target)

    compiler.compile_plain = compile_fatbin
