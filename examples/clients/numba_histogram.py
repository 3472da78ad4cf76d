"""A histogram in Numba: each block counts in shared memory, then adds its counts to the total."""

import numpy as np
from numba import cuda, int32

BINS = 64


@cuda.jit
def histogram(values, counts):
    mine = cuda.shared.array(BINS, int32)
    thread = cuda.threadIdx.x
    if thread < BINS:
        mine[thread] = 0
    cuda.syncthreads()
    for i in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        cuda.atomic.add(mine, values[i], 1)
    cuda.syncthreads()
    if thread < BINS:
        cuda.atomic.add(counts, thread, mine[thread])


values = np.random.default_rng(1).integers(BINS, size=100_000, dtype=np.int32)
counts = cuda.to_device(np.zeros(BINS, np.int32))
histogram[132, 128](cuda.to_device(values), counts)

np.testing.assert_array_equal(counts.copy_to_host(), np.bincount(values))
print(f"counted {values.size} values in {BINS} bins")
