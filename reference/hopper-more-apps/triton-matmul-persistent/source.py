# Triton 3.6.0, sm_90, 8 warps, 4 stages, {'M': 3072, 'N': 2048, 'K': 512, 'ROWS': 128, 'COLUMNS': 128, 'STEP': 64}
# Arguments: tensordesc<bf16[128,64]>, tensordesc<bf16[64,128]>, tensordesc<bf16[128,128]>
# One edit to the compiler's PTX: each mbarrier wait loop counts its tries, and traps after 2^20.
@triton.jit
def persistent_matmul(a, b, c, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr, ROWS: tl.constexpr, COLUMNS: tl.constexpr, STEP: tl.constexpr):
    for tile in tl.range(tl.program_id(0), M // ROWS * (N // COLUMNS), 132, flatten=True):
        row = tile % (M // ROWS) * ROWS
        column = tile // (M // ROWS) * COLUMNS
        total = tl.zeros((ROWS, COLUMNS), tl.float32)
        for step in range(K // STEP):
            total = tl.dot(a.load([row, step * STEP]), b.load([step * STEP, column]), total)
        c.store([row, column], total.to(tl.bfloat16))
