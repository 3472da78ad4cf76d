"""Makes Triton hand over PTX, and answers what it asks of torch.cuda, which cannot run here."""

import contextlib
from ctypes import c_float, c_int, c_size_t, c_void_p

from simt_driver import ask, call, fatbin, libcuda

COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR = 75, 76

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


def device_capability(device):
    attributes = COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR
    return tuple(ask("cuDeviceGetAttribute", c_int, each, device).value for each in attributes)


@contextlib.contextmanager
def on_device(args):
    """Gives each CPU tensor a copy on the device for one launch. Views of a storage share one."""
    copies = {}

    def place(arg):
        if type(arg) is tuple:
            return tuple(map(place, arg))
        if getattr(getattr(arg, "device", None), "type", None) != "cpu":
            return arg
        storage = getattr(arg, "base", arg).untyped_storage()  # triton.reinterpret wraps its base
        host, size = storage.data_ptr(), storage.nbytes()
        if size == 0:
            return None
        if (host, size) not in copies:
            copies[host, size] = ask("cuMemAlloc_v2", c_void_p, c_size_t(size))
            call("cuMemcpyHtoD_v2", copies[host, size], c_void_p(host), c_size_t(size))
        return copies[host, size].value + arg.data_ptr() - host

    try:
        yield place(args)
        if copies:
            call("cuCtxSynchronize")
        for (host, size), copy in copies.items():
            call("cuMemcpyDtoH_v2", c_void_p(host), copy, c_size_t(size))
    finally:
        for copy in copies.values():
            libcuda.cuMemFree_v2(copy)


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
            with on_device(args) as placed, timed(stream):
                super().__call__(x, y, z, stream, function, *placed)

    class Driver(nvidia.CudaDriver):
        def __init__(self):
            call("cuInit", 0)
            self.utils = nvidia.CudaUtils()
            self.launcher_cls = Launcher
            self.get_current_device = current_device
            self.set_current_device = set_device
            self.get_device_capability = device_capability
            self.get_current_stream = lambda device: 0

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
