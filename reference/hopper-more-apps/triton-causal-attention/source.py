# Triton 3.6.0, sm_90, 4 warps, 2 stages, {'LENGTH': 1024, 'DEPTH': 128, 'TILE': 64}
# Arguments: tensordesc<bf16[64,128]>, tensordesc<bf16[64,128]>, tensordesc<bf16[64,128]>, tensordesc<bf16[64,128]>
# One edit to the compiler's PTX: each mbarrier wait loop counts its tries, and traps after 2^20.
@triton.jit
def causal_attention(q, k, v, out, LENGTH: tl.constexpr, DEPTH: tl.constexpr, TILE: tl.constexpr):
    head = tl.program_id(1) * LENGTH
    first = tl.program_id(0) * TILE
    query = q.load([head + first, 0])
    peak = tl.full((TILE,), -1e30, tl.float32)
    mass = tl.zeros((TILE,), tl.float32)
    total = tl.zeros((TILE, DEPTH), tl.float32)
    for start in range(0, first + TILE, TILE):
        score = tl.dot(query, k.load([head + start, 0]).T) * 0.125
        score = tl.where(first + tl.arange(0, TILE)[:, None] >= start + tl.arange(0, TILE)[None, :], score, -1e30)
        higher = tl.maximum(peak, tl.max(score, 1))
        weight = tl.exp2(score - higher[:, None])
        fade = tl.exp2(peak - higher)
        mass = mass * fade + tl.sum(weight, 1)
        total = tl.dot(weight.to(tl.bfloat16), v.load([head + start, 0]), total * fade[:, None])
        peak = higher
    out.store([head + first, 0], (total / mass[:, None]).to(tl.bfloat16))
