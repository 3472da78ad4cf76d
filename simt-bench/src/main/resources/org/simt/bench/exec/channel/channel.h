// What the stubs of the stand-in libraries share. A stub sends its number and its arguments to simt, and returns the answer.
#include <stddef.h>
#include <stdint.h>

typedef uint64_t word;

// Structs that are passed by value. Only their size matters to the calling convention.
typedef struct { word words[2]; } word2;
typedef struct { word words[3]; } word3;
typedef struct { word words[4]; } word4;

word simt_call(const void *message, size_t bytes);

// Keeps a message until the next call, so that a program which registers its kernels has not yet started CUDA.
void simt_defer(const void *message, size_t bytes);

// The address of each of the driver's stubs, by its number.
extern void (*const simt_driver_functions[])(void);
