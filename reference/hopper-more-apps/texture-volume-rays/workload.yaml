description: 'volume rendering: 48 trilinear samples a pixel, each followed by a look-up in a 1D texture'
module: kernel.ptx
buffers:
  density: {type: u8, count: 2097152, uniform: [0, 256], seed: 1}
  table: {type: f32, count: 128, iota: [0, 0.0005]}
  image: {type: f32, count: 147456}
textures:
  volume: {buffer: density, size: [128, 128, 128], filter: linear, normalizedCoordinates: true, read: normalized}
  transfer: {buffer: table, size: [64], channels: 2, filter: linear, normalizedCoordinates: true}
launches:
- kernel: march
  grid: [24, 48]
  block: [16, 8]
  registers: 32
  args: [volume, transfer, image, 384, 48]
outputs:
  image: {tolerance: 0.01}
