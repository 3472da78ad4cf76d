"""A softmax in Triton, a row to a program. It needs no PyTorch: the driver API holds its arrays."""

import ctypes

import numpy as np
import triton
import triton.language as tl


@triton.jit
def softmax(source, result, columns, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    inside = column < columns
    offsets = tl.program_id(0) * columns + column
    row = tl.load(source + offsets, mask=inside, other=-float("inf"))
    powers = tl.exp(row - tl.max(row))
    tl.store(result + offsets, powers / tl.sum(powers), mask=inside)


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


triton.runtime.driver.active.set_current_device(0)

ROWS, COLUMNS = 200, 500
values = np.random.default_rng(1).standard_normal((ROWS, COLUMNS), np.float32)
result = DeviceArray(np.zeros_like(values))
softmax[(ROWS,)](DeviceArray(values), result, COLUMNS, BLOCK=triton.next_power_of_2(COLUMNS))

powers = np.exp(values.astype(np.float64))
np.testing.assert_allclose(result.numpy(), powers / powers.sum(axis=1, keepdims=True), rtol=1e-5)
print(f"the softmax of {ROWS} rows is right")
