description: tensor reductions in each type, and the rounding of a tf32 load
module: kernel.ptx
buffers:
  u32_in: {type: u32, count: 128, uniform: [0, 8], seed: 1}
  inc_u32: {type: u32, count: 128, uniform: [0, 8], seed: 2}
  dec_u32: {type: u32, count: 128, uniform: [0, 8], seed: 2}
  and_u32: {type: u32, count: 128, uniform: [0, 8], seed: 2}
  s32_in: {type: u32, count: 128, iota: [5, 2654435769]}
  min_s32: {type: u32, count: 128, iota: [9, 3266489917]}
  or_s32: {type: u32, count: 128, iota: [9, 3266489917]}
  u64_in: {type: u64, count: 64, iota: [5, 5700357409661599242]}
  add_u64: {type: u64, count: 64, iota: [9, 7014733683448509863]}
  max_u64: {type: u64, count: 64, iota: [9, 7014733683448509863]}
  xor_u64: {type: u64, count: 64, iota: [9, 7014733683448509863]}
  s64_in: {type: u64, count: 64, iota: [5, 5700357409661599242]}
  min_s64: {type: u64, count: 64, iota: [9, 7014733683448509863]}
  f16_in: {type: u16, count: 256, values: [0, 32768, 1, 33791, 1024, 33793, 15360, 15361, 4096, 48128, 31743, 31744, 64512, 31745, 65042, 48]}
  add_f16: {type: u16, count: 256, values: [0, 32768, 1, 33791, 1024, 33793, 15360, 15361, 4096, 48128, 31743, 31744, 64512, 31745, 65042]}
  min_f16: {type: u16, count: 256, values: [0, 32768, 1, 33791, 1024, 33793, 15360, 15361, 4096, 48128, 31743, 31744, 64512, 31745, 65042]}
  bf16_in: {type: u16, count: 256, values: [0, 32768, 1, 32895, 128, 32897, 16256, 16257, 15232, 49024, 32639, 32640, 65408, 32641, 65474, 48]}
  add_bf16: {type: u16, count: 256, values: [0, 32768, 1, 32895, 128, 32897, 16256, 16257, 15232, 49024, 32639, 32640, 65408, 32641, 65474]}
  max_bf16: {type: u16, count: 256, values: [0, 32768, 1, 32895, 128, 32897, 16256, 16257, 15232, 49024, 32639, 32640, 65408, 32641, 65474]}
  f32_in: {type: u32, count: 128, values: [0, 2147483648, 1, 2155872255, 8388608, 2155872257, 1065357312, 1065365504, 1065357313, 3212840960, 2139095039, 2139095040,
      4286578688, 2139095041, 4290847557, 12288]}
  add_f32: {type: u32, count: 128, values: [0, 2147483648, 1, 2155872255, 8388608, 2155872257, 1065357312, 1065365504, 1065357313, 3212840960, 2139095039, 2139095040,
      4286578688, 2139095041, 4290847557]}
  f64_in: {type: u64, count: 64, values: [0, 9223372036854775808, 1, 9227875636482146303, 4503599627370496, 4607182418800017409, 4368491638549381120, 9218868437227405312,
      18442240474082181120, 9218868437227405313, 18444492273895866373, 9218868437227405311, 2, 3, 4, 5]}
  add_f64: {type: u64, count: 64, values: [0, 9223372036854775808, 1, 9227875636482146303, 4503599627370496, 4607182418800017409, 4368491638549381120, 9218868437227405312,
      18442240474082181120, 9218868437227405313, 18444492273895866373, 9218868437227405311, 2, 3, 4]}
  tf32_in: {type: u32, count: 128, values: [0, 2147483648, 1, 2155872255, 8388608, 2155872257, 1065357312, 1065365504, 1065357313, 3212840960, 2139095039, 2139095040,
      4286578688, 2139095041, 4290847557, 12288]}
  store_tf32: {type: u32, count: 128, values: [0, 2147483648, 1, 2155872255, 8388608, 2155872257, 1065357312, 1065365504, 1065357313, 3212840960, 2139095039, 2139095040,
      4286578688, 2139095041, 4290847557]}
tensorMaps:
  u32_in_map: {buffer: u32_in, type: u32, size: [128], box: [128]}
  inc_u32_map: {buffer: inc_u32, type: u32, size: [128], box: [128]}
  dec_u32_map: {buffer: dec_u32, type: u32, size: [128], box: [128]}
  and_u32_map: {buffer: and_u32, type: u32, size: [128], box: [128]}
  s32_in_map: {buffer: s32_in, type: s32, size: [128], box: [128]}
  min_s32_map: {buffer: min_s32, type: s32, size: [128], box: [128]}
  or_s32_map: {buffer: or_s32, type: s32, size: [128], box: [128]}
  u64_in_map: {buffer: u64_in, type: u64, size: [64], box: [64]}
  add_u64_map: {buffer: add_u64, type: u64, size: [64], box: [64]}
  max_u64_map: {buffer: max_u64, type: u64, size: [64], box: [64]}
  xor_u64_map: {buffer: xor_u64, type: u64, size: [64], box: [64]}
  s64_in_map: {buffer: s64_in, type: s64, size: [64], box: [64]}
  min_s64_map: {buffer: min_s64, type: s64, size: [64], box: [64]}
  f16_in_map: {buffer: f16_in, type: f16, size: [256], box: [256]}
  add_f16_map: {buffer: add_f16, type: f16, size: [256], box: [256]}
  min_f16_map: {buffer: min_f16, type: f16, size: [256], box: [256]}
  bf16_in_map: {buffer: bf16_in, type: bf16, size: [256], box: [256]}
  add_bf16_map: {buffer: add_bf16, type: bf16, size: [256], box: [256]}
  max_bf16_map: {buffer: max_bf16, type: bf16, size: [256], box: [256]}
  f32_in_map: {buffer: f32_in, type: f32, size: [128], box: [128]}
  add_f32_map: {buffer: add_f32, type: f32, size: [128], box: [128]}
  f64_in_map: {buffer: f64_in, type: f64, size: [64], box: [64]}
  add_f64_map: {buffer: add_f64, type: f64, size: [64], box: [64]}
  tf32_in_map: {buffer: tf32_in, type: tf32, size: [128], box: [128]}
  store_tf32_map: {buffer: store_tf32, type: tf32, size: [128], box: [128]}
launches:
- kernel: combine
  label: inc-u32
  grid: [1]
  block: [1]
  registers: 7
  args: [u32_in_map, inc_u32_map, 4]
- kernel: combine
  label: dec-u32
  grid: [1]
  block: [1]
  registers: 7
  args: [u32_in_map, dec_u32_map, 5]
- kernel: combine
  label: and-u32
  grid: [1]
  block: [1]
  registers: 7
  args: [u32_in_map, and_u32_map, 6]
- kernel: combine
  label: min-s32
  grid: [1]
  block: [1]
  registers: 7
  args: [s32_in_map, min_s32_map, 2]
- kernel: combine
  label: or-s32
  grid: [1]
  block: [1]
  registers: 7
  args: [s32_in_map, or_s32_map, 7]
- kernel: combine
  label: add-u64
  grid: [1]
  block: [1]
  registers: 7
  args: [u64_in_map, add_u64_map, 1]
- kernel: combine
  label: max-u64
  grid: [1]
  block: [1]
  registers: 7
  args: [u64_in_map, max_u64_map, 3]
- kernel: combine
  label: xor-u64
  grid: [1]
  block: [1]
  registers: 7
  args: [u64_in_map, xor_u64_map, 8]
- kernel: combine
  label: min-s64
  grid: [1]
  block: [1]
  registers: 7
  args: [s64_in_map, min_s64_map, 2]
- kernel: combine
  label: add-f16
  grid: [1]
  block: [1]
  registers: 7
  args: [f16_in_map, add_f16_map, 1]
- kernel: combine
  label: min-f16
  grid: [1]
  block: [1]
  registers: 7
  args: [f16_in_map, min_f16_map, 2]
- kernel: combine
  label: add-bf16
  grid: [1]
  block: [1]
  registers: 7
  args: [bf16_in_map, add_bf16_map, 1]
- kernel: combine
  label: max-bf16
  grid: [1]
  block: [1]
  registers: 7
  args: [bf16_in_map, max_bf16_map, 3]
- kernel: combine
  label: add-f32
  grid: [1]
  block: [1]
  registers: 7
  args: [f32_in_map, add_f32_map, 1]
- kernel: combine
  label: add-f64
  grid: [1]
  block: [1]
  registers: 7
  args: [f64_in_map, add_f64_map, 1]
- kernel: combine
  label: store-tf32
  grid: [1]
  block: [1]
  registers: 7
  args: [tf32_in_map, store_tf32_map, 0]
outputs:
  inc_u32: {}
  dec_u32: {}
  and_u32: {}
  min_s32: {}
  or_s32: {}
  add_u64: {}
  max_u64: {}
  xor_u64: {}
  min_s64: {}
  add_f16: {}
  min_f16: {}
  add_bf16: {}
  max_bf16: {}
  add_f32: {}
  add_f64: {}
  store_tf32: {}
