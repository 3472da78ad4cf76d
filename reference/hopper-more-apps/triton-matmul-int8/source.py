# Triton 3.6.0, sm_90, 8 warps, 3 stages, {'N': 2048, 'K': 2048, 'ROWS': 128, 'COLUMNS': 256, 'STEP': 128}
# Arguments: tensordesc<i8[128,128]>, tensordesc<i8[256,128]>, *i32
# One edit to the compiler's PTX: each mbarrier wait loop counts its tries, and traps after 2^20.
@triton.jit
def integer_matmul(a, b, c, N: tl.constexpr, K: tl.constexpr, ROWS: tl.constexpr, COLUMNS: tl.constexpr, STEP: tl.constexpr):
    row = tl.program_id(0) * ROWS
    column = tl.program_id(1) * COLUMNS
    total = tl.zeros((ROWS, COLUMNS), tl.int32)
    for start in range(0, K, STEP):
        total = tl.dot(a.load([row, start]), b.load([column, start]).T, total, out_dtype=tl.int32)
    tl.store(c + (row + tl.arange(0, ROWS))[:, None] * N + column + tl.arange(0, COLUMNS)[None, :], total)
