# Triton 3.6.0, sm_90, 4 warps, 4 stages, {'N': 512, 'K': 8192, 'ROWS': 64, 'COLUMNS': 128, 'STEP': 32, 'PARTS': 8}
# Arguments: *fp16, *fp16, *fp32
@triton.jit
def split_matmul(a, b, c, N: tl.constexpr, K: tl.constexpr, ROWS: tl.constexpr, COLUMNS: tl.constexpr, STEP: tl.constexpr, PARTS: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, K // PARTS, STEP):
        k = tl.program_id(2) * (K // PARTS) + start + tl.arange(0, STEP)
        total = tl.dot(tl.load(a + rows[:, None] * K + k[None, :]), tl.load(b + k[:, None] * N + columns[None, :]), total)
    tl.atomic_add(c + rows[:, None] * N + columns[None, :], total, sem="relaxed")
