description: sRGB, signed bytes, floats of very different sizes, borders of each type, and results as halves
module: kernel.ptx
buffers:
  bytes: {type: u8, count: 256, iota: [0, 1]}
  colours: {type: u8, count: 256, uniform: [0, 256], seed: 1}
  signed: {type: s8, count: 256, uniform: [-128, 128], seed: 2}
  shorts: {type: s16, count: 256, uniform: [-32768, 32768], seed: 3}
  halves: {type: f16, count: 256, uniform: [-1, 1], seed: 4}
  sizes: {type: f32, count: 64, values: [1048573.7, -3.1415927, 1.2345678e-06, 977.12345, -0.033333335, -524287.9, 7.7777777, 0.00012345678, -65.432109, 12345.678,
      -9.87654e-05]}
  at: {type: f32, count: 1024, uniform: [-1, 9], seed: 5}
  every_srgb: {type: f32, count: 256}
  linear_srgb: {type: f32, count: 1024}
  linear_s8: {type: f32, count: 1024}
  linear_s16: {type: f32, count: 1024}
  linear_f16: {type: f32, count: 1024}
  spread: {type: f32, count: 256}
  as_halves: {type: u32, count: 512}
textures:
  every_srgb_texture: {buffer: bytes, size: [256], srgb: true, read: normalized}
  linear_srgb_texture: {buffer: colours, srgb: true, size: [8, 8], channels: 4, address: [border], border: [0.3337, -0.7123, 0.02, 0.5], filter: linear, read: normalized}
  linear_s8_texture: {buffer: signed, size: [8, 8], channels: 4, address: [border], border: [0.3337, -0.7123, 0.02, 0.5], filter: linear, read: normalized}
  linear_s16_texture: {buffer: shorts, size: [8, 8], channels: 4, address: [border], border: [0.3337, -0.7123, 0.02, 0.5], filter: linear, read: normalized}
  linear_f16_texture: {buffer: halves, size: [8, 8], channels: 4, address: [border], border: [0.3337, -0.7123, 0.02, 0.5], filter: linear}
  spread_texture: {buffer: sizes, size: [8, 8], filter: linear}
  as_halves_texture: {buffer: colours, size: [8, 8], channels: 4, address: [border], border: [0.3337, -0.7123, 0.02, 0.5], filter: linear, read: normalized}
launches:
- kernel: each_texel
  label: every-srgb
  grid: [2]
  block: [128]
  registers: 10
  args: [every_srgb_texture, at, every_srgb]
- kernel: sample_2d_float4
  label: linear-srgb
  grid: [2]
  block: [128]
  registers: 14
  args: [linear_srgb_texture, at, linear_srgb]
- kernel: sample_2d_float4
  label: linear-s8
  grid: [2]
  block: [128]
  registers: 14
  args: [linear_s8_texture, at, linear_s8]
- kernel: sample_2d_float4
  label: linear-s16
  grid: [2]
  block: [128]
  registers: 14
  args: [linear_s16_texture, at, linear_s16]
- kernel: sample_2d_float4
  label: linear-f16
  grid: [2]
  block: [128]
  registers: 14
  args: [linear_f16_texture, at, linear_f16]
- kernel: sample_2d
  label: spread
  grid: [2]
  block: [128]
  registers: 12
  args: [spread_texture, at, spread]
- kernel: sample_2d_halves
  label: as-halves
  grid: [2]
  block: [128]
  registers: 14
  args: [as_halves_texture, at, as_halves]
outputs:
  every_srgb: {}
  linear_srgb: {}
  linear_s8: {}
  linear_s16: {}
  linear_f16: {}
  spread: {}
  as_halves: {}
