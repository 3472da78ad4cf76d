"""Device memory for the Triton examples, which need no PyTorch."""

import ctypes

import numpy as np


class DeviceArray:
    """A copy of a NumPy array. Triton takes anything that has a dtype and a data_ptr()."""

    cuda = ctypes.CDLL("libcuda.so.1")

    def __init__(self, array):
        self.dtype, self.shape = array.dtype, array.shape
        self.address, self.bytes = ctypes.c_void_p(), ctypes.c_size_t(array.nbytes)
        assert self.cuda.cuMemAlloc_v2(ctypes.byref(self.address), self.bytes) == 0
        assert self.cuda.cuMemcpyHtoD_v2(self.address, array.ctypes, self.bytes) == 0

    def data_ptr(self):
        return self.address.value

    def numpy(self):
        array = np.empty(self.shape, self.dtype)
        assert self.cuda.cuMemcpyDtoH_v2(array.ctypes, self.address, self.bytes) == 0
        return array
