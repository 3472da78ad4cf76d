description: causal attention in bf16 with tensor maps, so blocks have unequal work, compiled by Triton
module: kernel.ptx
buffers:
  q: {type: bf16, count: 2097152, uniform: [-1, 1], seed: 1}
  k: {type: bf16, count: 2097152, uniform: [-1, 1], seed: 2}
  v: {type: bf16, count: 2097152, uniform: [-1, 1], seed: 3}
  out: {type: bf16, count: 2097152}
tensorMaps:
  q_map: {buffer: q, size: [128, 16384], box: [64, 64], swizzleBytes: 128, l2PromotionBytes: 128}
  k_map: {buffer: k, size: [128, 16384], box: [64, 64], swizzleBytes: 128, l2PromotionBytes: 128}
  v_map: {buffer: v, size: [128, 16384], box: [64, 64], swizzleBytes: 128, l2PromotionBytes: 128}
  out_map: {buffer: out, size: [128, 16384], box: [64, 64], swizzleBytes: 128, l2PromotionBytes: 128}
launches:
- kernel: causal_attention
  block: [128]
  dynamicSharedBytes: 81952
  grid: [16, 16]
  registers: 138
  args: [q_map, 16384, 128, 128, 1, k_map, 16384, 128, 128, 1, v_map, 16384, 128, 128, 1, out_map, 16384, 128, 128, 1, 0, 0]
outputs:
  out: {tolerance: 0.03}
