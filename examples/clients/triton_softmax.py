"""A softmax in Triton, a row to a program."""

import numpy as np
import triton
import triton.language as tl
from device_array import DeviceArray


@triton.jit
def softmax(source, result, columns, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    inside = column < columns
    offsets = tl.program_id(0) * columns + column
    row = tl.load(source + offsets, mask=inside, other=-float("inf"))
    powers = tl.exp(row - tl.max(row))
    tl.store(result + offsets, powers / tl.sum(powers), mask=inside)


triton.runtime.driver.active.set_current_device(0)

ROWS, COLUMNS = 200, 500
values = np.random.default_rng(1).standard_normal((ROWS, COLUMNS), np.float32)
result = DeviceArray(np.zeros_like(values))
softmax[(ROWS,)](DeviceArray(values), result, COLUMNS, BLOCK=triton.next_power_of_2(COLUMNS))

powers = np.exp(values.astype(np.float64))
np.testing.assert_allclose(result.numpy(), powers / powers.sum(axis=1, keepdims=True), rtol=1e-5)
print(f"the softmax of {ROWS} rows is right")
