description: edge detection from a texture of point samples to a surface
module: kernel.ptx
buffers:
  pixels: {type: f32, count: 3145728, uniform: [0, 1], seed: 1}
  strength: {type: f32, count: 3145728}
textures:
  image: {buffer: pixels, size: [2048, 1536]}
surfaces:
  result: {buffer: strength, size: [2048, 1536]}
launches:
- kernel: edges
  grid: [64, 48]
  block: [32, 8]
  registers: 32
  args: [image, result]
outputs:
  strength: {tolerance: 1.0e-05}
