"""C = A B^T in Triton, by wgmma and tensor copies. The host describes A and B, and the kernel C."""

import numpy as np
import triton
import triton.language as tl
from device_array import DeviceArray
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def matmul(a, b, c, SIZE: tl.constexpr, TILE: tl.constexpr):
    row, column = tl.program_id(0) * TILE, tl.program_id(1) * TILE
    total = tl.zeros((TILE, TILE), tl.float32)
    for k in range(0, SIZE, TILE):
        total = tl.dot(a.load([row, k]), b.load([column, k]).T, total)
    tl.make_tensor_descriptor(c, [SIZE, SIZE], [SIZE, 1], [TILE, TILE]).store([row, column], total)


triton.runtime.driver.active.set_current_device(0)
triton.set_allocator(lambda size, alignment, stream: DeviceArray(np.zeros(size, np.uint8)))

SIZE, TILE = 256, 64
a, b = np.random.default_rng(1).integers(-4, 5, (2, SIZE, SIZE)).astype(np.float16)
tiles = [TensorDescriptor(DeviceArray(each), [SIZE, SIZE], [SIZE, 1], [TILE, TILE]) for each in (a, b)]
c = DeviceArray(np.zeros((SIZE, SIZE), np.float32))
kernel = matmul[SIZE // TILE, SIZE // TILE](*tiles, c, SIZE, TILE)

assert "wgmma" in kernel.asm["ptx"]
np.testing.assert_array_equal(c.numpy(), a.astype(np.float32) @ b.T.astype(np.float32))
print(f"the product of {SIZE} x {SIZE} is right")
