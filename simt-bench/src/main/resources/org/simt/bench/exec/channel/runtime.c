// The functions of the runtime that only hand their arguments back.
#include "channel.h"

enum { DEEPEST = 64, MISSING_CONFIGURATION = 52 };

typedef struct { unsigned x, y, z; } dim3;
typedef struct { int x, y, z, w, kind; } ChannelFormat;

// A stack, since an argument of one <<<>>> may launch another.
static __thread struct Configuration { dim3 grid, block; size_t shared_bytes; void *stream; } stack[DEEPEST];
static __thread int depth;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void *stream) {
  if (depth == DEEPEST) return MISSING_CONFIGURATION;
  stack[depth++] = (struct Configuration){grid, block, shared_bytes, stream};
  return 0;
}

int __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, void **stream) {
  if (depth == 0) return MISSING_CONFIGURATION;
  struct Configuration *top = &stack[--depth];
  *grid = top->grid, *block = top->block, *shared_bytes = top->shared_bytes, *stream = top->stream;
  return 0;
}

ChannelFormat cudaCreateChannelDesc(int x, int y, int z, int w, int kind) { return (ChannelFormat){x, y, z, w, kind}; }
