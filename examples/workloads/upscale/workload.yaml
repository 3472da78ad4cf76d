description: doubles an image's size, from a filtered texture to a surface
module: kernel.ptx
buffers:
  image: {type: f32, count: 16384, iota: [0, 1]}
  result: {type: f32, count: 65536}
textures:
  small: {buffer: image, size: [128, 128], filter: linear}
surfaces:
  large: {buffer: result, size: [256, 256]}
launches:
- kernel: upscale
  grid: [16, 16]
  block: [16, 16]
  registers: 9
  args: [small, large]
outputs:
  result: {}
