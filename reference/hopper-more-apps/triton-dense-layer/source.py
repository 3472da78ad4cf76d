# Triton 3.6.0, sm_90, 4 warps, 3 stages, {'N': 1024, 'K': 512, 'ROWS': 128, 'COLUMNS': 64, 'STEP': 32}
# Arguments: *fp32, *fp32, *fp32, *fp32
@triton.jit
def dense_layer(x, w, bias, y, N: tl.constexpr, K: tl.constexpr, ROWS: tl.constexpr, COLUMNS: tl.constexpr, STEP: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, K, STEP):
        k = start + tl.arange(0, STEP)
        total = tl.dot(tl.load(x + rows[:, None] * K + k[None, :]), tl.load(w + columns[None, :] * K + k[:, None]), total)
    total += tl.load(bias + columns)[None, :]
    tl.store(y + rows[:, None] * N + columns[None, :], total * tl.sigmoid(total))
