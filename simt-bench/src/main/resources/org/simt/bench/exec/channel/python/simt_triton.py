"""Makes Triton hand over PTX, and answers what it asks of torch.cuda, which cannot run here."""

import contextlib
import contextvars
import copy
import sys
import types
from ctypes import c_char, c_float, c_int, c_size_t, c_void_p

from simt_driver import ask, call, fatbin, libcuda

MULTIPROCESSOR_COUNT, COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR = 16, 75, 76

# For each do_bench that is under way, the milliseconds of its launches.
stopwatches = []


def keep_ptx(compiler):
    make_cubin = compiler.CUDABackend.make_cubin

    def make_fatbin(self, ptx, metadata, options, capability):
        cubin = make_cubin(self, ptx, metadata, options, capability)
        return fatbin(capability, cubin, ptx.encode())

    compiler.CUDABackend.make_cubin = make_fatbin


def set_device(device):
    call("cuCtxSetCurrent", ask("cuDevicePrimaryCtxRetain", c_void_p, device))


def current_device():
    if not ask("cuCtxGetCurrent", c_void_p):
        set_device(0)
    return ask("cuCtxGetDevice", c_int).value


def device_properties(device=None):
    """The part of torch.cuda's answer by which Triton programs choose their kernels and grids."""
    ordinal = device if isinstance(device, int) else current_device()
    attributes = MULTIPROCESSOR_COUNT, COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR
    count, major, minor = (ask("cuDeviceGetAttribute", c_int, each, ordinal).value for each in attributes)
    name = ask("cuDeviceGetName", c_char * 256, 256, ordinal).value.decode()
    return types.SimpleNamespace(name=name, multi_processor_count=count, major=major, minor=minor)


def device_capability(device=None):
    properties = device_properties(device)
    return properties.major, properties.minor


class Allocation:
    """Device memory that lasts for one launch, in the form that Triton takes a pointer."""

    def __init__(self, address):
        self.address = address

    def data_ptr(self):
        return self.address


@contextlib.contextmanager
def on_device(args):
    """Gives each CPU tensor a copy on the device for one launch. Views of a storage share one.

    Yields the arguments, and an allocator for the scratch memory in which a kernel makes its descriptors.
    """
    copies, allocated = {}, []

    def allocate(size, alignment=None, stream=None):
        allocated.append(ask("cuMemAlloc_v2", c_void_p, c_size_t(size)))
        return Allocation(allocated[-1].value)

    def place(arg):
        if type(arg) is tuple:
            return tuple(map(place, arg))
        if type(arg).__name__ == "TensorDescriptor":
            arg = copy.copy(arg)
            arg.base = place(arg.base)
        if getattr(getattr(arg, "device", None), "type", None) != "cpu":
            return arg
        storage = getattr(arg, "base", arg).untyped_storage()  # triton.reinterpret wraps its base
        host, size = storage.data_ptr(), storage.nbytes()
        if size == 0:
            return None
        if (host, size) not in copies:
            copies[host, size] = c_void_p(allocate(size).address)
            call("cuMemcpyHtoD_v2", copies[host, size], c_void_p(host), c_size_t(size))
        return Allocation(copies[host, size].value + arg.data_ptr() - host)

    try:
        yield place(args), allocate
        if allocated:
            call("cuCtxSynchronize")
        for (host, size), address in copies.items():
            call("cuMemcpyDtoH_v2", c_void_p(host), address, c_size_t(size))
    finally:
        for address in allocated:
            libcuda.cuMemFree_v2(address)


@contextlib.contextmanager
def timed(stream):
    """Adds the simulated time of a launch, without its copies, to the running stopwatch."""
    if not stopwatches:
        yield
        return
    start, end = (ask("cuEventCreate", c_void_p, 0) for _ in range(2))
    try:
        call("cuEventRecord", start, c_void_p(stream))
        yield
        call("cuEventRecord", end, c_void_p(stream))
        call("cuEventSynchronize", end)
        stopwatches[-1] += ask("cuEventElapsedTime", c_float, start, end).value
    finally:
        libcuda.cuEventDestroy_v2(start)
        libcuda.cuEventDestroy_v2(end)


def replace_torch_cuda(nvidia):
    class Launcher(nvidia.CudaLauncher):
        def __call__(self, x, y, z, stream, function, *args):
            with on_device(args) as (placed, allocate), timed(stream):
                # The program's own allocator would ask PyTorch for device memory.
                context = contextvars.copy_context()
                if getattr(self, "global_scratch_size", 0):
                    context.run(sys.modules["triton"].set_allocator, allocate)
                context.run(super().__call__, x, y, z, stream, function, *placed)

    class Driver(nvidia.CudaDriver):
        def __init__(self):
            call("cuInit", 0)
            self.utils = nvidia.CudaUtils()
            self.launcher_cls = Launcher
            self.get_current_device = current_device
            self.set_current_device = set_device
            self.get_device_capability = device_capability
            self.get_current_stream = lambda device: 0
            if torch := sys.modules.get("torch"):
                torch.cuda.get_device_capability = device_capability
                torch.cuda.get_device_properties = device_properties

        @staticmethod
        def is_active():
            return True

        def get_active_torch_device(self):
            import torch

            return torch.device("cpu")

    nvidia.CudaDriver = Driver


def benchmark_once(testing):
    """A simulation has no noise to average, and 100 ms of it would take hours."""

    def do_bench(fn, warmup=0, rep=0, grad_to_none=None, quantiles=None, return_mode="mean"):
        for tensor in grad_to_none or ():
            tensor.grad = None
        stopwatches.append(0.0)
        try:
            fn()
        finally:
            milliseconds = stopwatches.pop()
        return testing._summarize_statistics([milliseconds], quantiles, return_mode)

    testing.do_bench = do_bench
