"""Makes each client hand over PTX with its source lines, beside any machine code that it has."""

import functools
import struct

FATBIN_MAGIC = 0xBA55ED50
PTX, CUBIN = 1, 2
LINUX_64_BIT = 0x11


def keep_numba_lines(dispatcher):
    """Compiles as with lineinfo=True, for which Numba has no switch."""
    create = dispatcher.CUDADispatcher.__init__

    @functools.wraps(create)
    def create_with_lines(self, py_func, targetoptions, *args, **keywords):
        if not targetoptions.get("debug"):
            targetoptions = dict(targetoptions, lineinfo=True)
        create(self, py_func, targetoptions, *args, **keywords)

    dispatcher.CUDADispatcher.__init__ = create_with_lines


def keep_numba_off_new_functions(driver):
    """Numba takes any NAME_v2 for NAME, but these two of CUDA 13 have one more parameter."""
    find = getattr(driver.Driver, "_find_api", None)

    def find_as_declared(self, name):
        if name in ("cuCtxGetDevice", "cuCtxSynchronize"):
            return getattr(self.lib, name)
        return find(self, name)

    driver.Driver._find_api = find_as_declared


def keep_pycuda_ptx(compiler):
    """Asks nvcc for a fatbin in place of a cubin, whose own copy of the PTX has no lines."""
    compile_plain = compiler.compile_plain

    @functools.wraps(compile_plain)
    def compile_fatbin(source, options, keep, nvcc, cache_dir, target="cubin"):
        target = "fatbin" if target == "cubin" else target
        return compile_plain(source, options, keep, nvcc, cache_dir, target)

    compiler.compile_plain = compile_fatbin


def keep_triton_ptx(compiler):
    """Packs the cubin, which has the register count, in a fatbin with the PTX that it came from."""
    make_cubin = compiler.CUDABackend.make_cubin

    def make_fatbin(self, ptx, metadata, options, capability):
        cubin = make_cubin(self, ptx, metadata, options, capability)
        entries = entry(CUBIN, capability, cubin) + entry(PTX, capability, ptx.encode() + b"\0")
        return struct.pack("<IHHQ", FATBIN_MAGIC, 1, 16, len(entries)) + entries

    compiler.CUDABackend.make_cubin = make_fatbin


def entry(kind, architecture, payload):
    """One uncompressed entry of a fatbin, with a header of 64 bytes."""
    payload += bytes(-len(payload) % 8)
    layout = "<HHIQ12xI8xQ16x"
    return struct.pack(layout, kind, 0x101, 64, len(payload), architecture, LINUX_64_BIT) + payload
