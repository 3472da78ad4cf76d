// Makes valid objects of every kind, and then calls functions at random with those, with stale ones and with wild words.
#include <sys/mman.h>

typedef unsigned long word;
typedef struct { word words[2]; } word2;
typedef struct { word words[3]; } word3;
typedef struct { word words[4]; } word4;

enum Kind { CudaStream, CudaEvent, Graph, GraphNode, Executable, CudaModule, CudaFunction, CudaLibrary, CudaKernel, CudaPool, Link, UserObject,
            PhysicalMemory, CudaArray, ArrayLevels, MEMORY, OTHER, KINDS };
enum { KEPT = 16, STRUCTS = 8, STRUCT_WORDS = 32, SCRATCH_BYTES = 1 << 14, PAGE = 2 << 20 };

static const char module_text[] = ".version 8.0\n.target sm_70\n.address_size 64\n.global .u32 g; .const .u32 c;\n"
    ".global .attribute(.managed) .u32 m;\n"
    ".entry k() { .reg .b32 %r; .reg .pred %p; mov.u32 %r, %nctaid.x; setp.gt.u32 %p, %r, 4; @%p trap; }\n";
static const int floats[] = {32, 0, 0, 0, 2};
static word kept[KINDS][KEPT], counts[KINDS], state, *scratch, made;

static word below(word limit) {
  state = state * 6364136223846793005UL + 1442695040888963407UL;
  return (state >> 33) % limit;
}

static word keep(enum Kind kind, word value) { return kept[kind][counts[kind]++ % KEPT] = value; }

static word one_of(enum Kind kind) { return counts[kind] ? kept[kind][below(counts[kind] < KEPT ? counts[kind] : KEPT)] : 0; }

static word number(void) {
  static const word wild[] = {8, 12, 16, 32, 64, 256, 1024, 4096, PAGE, -1L, -2L, -PAGE, 1L << 45, 1L << 62, 1UL << 63, ~(1UL << 63), 0x7fffffff00000001};
  return below(4) ? below(below(8) + 1) : wild[below(sizeof wild / sizeof *wild)];
}

static word integer(void) { return below(20) ? number() : 0x7fffffff + below(2); }

static word any(void) {
  switch (below(8)) {
    case 0: return one_of(below(KINDS));
    case 1: return one_of(MEMORY) + 4 * below(2);
    case 2: return one_of(MEMORY);
    case 3: return below(2) ? one_of(CudaFunction) : (word)module_text;
    default: return number();
  }
}

static word handle(enum Kind kind) { return below(10) ? one_of(kind) : any(); }

static word pair(void) { return integer() << 32 | (unsigned)integer(); }

// Most point to a struct that was once valid, or to nonsense.
static word pointer(void) {
  word *at = scratch + STRUCT_WORDS * below(STRUCTS);
  word launch[] = {handle(CudaFunction), 1L << 32 | 1, 1L << 32 | 1, 1L << 32 | 1};
  word fill[] = {handle(MEMORY), 64, 1L << 32, 8, 2};
  word copy[] = {0, 0, 0, 0, handle(MEMORY), 64, 8, 4, 0, 0, 0, 0, handle(MEMORY), 64, 8, 4, 8, 2, 2, 4};
  word pool[] = {1, 1, [13] = 256};
  word image[] = {below(4), handle(below(2) ? MEMORY : CudaArray + below(2)), 32, 0, 2, 8, 2, 32};
  memset(at, 0, STRUCT_WORDS * sizeof *at);
  switch (below(15)) {
    case 0: return any();
    case 1: return (word)&"k\0g\0c\0m\0none"[2 * below(5)];
    case 2: memcpy(at, launch, sizeof launch); break;
    case 3: memcpy(at, fill, sizeof fill); break;
    case 4: memcpy(at, copy, sizeof copy); break;
    case 5: memcpy(at, pool, sizeof pool); break;
    case 6: for (int i = 0; i < 4; i++) at[i] = handle(GraphNode); break;
    case 7: return 0;
    case 8: memcpy(at, image, sizeof image); break;
    case 9: memcpy(at, copy, sizeof copy); at[8] = handle(CudaArray), at[12] = 0; break;
    case 10: memcpy(at, floats, sizeof floats); break;
    default: for (int i = 0; i < STRUCT_WORDS; i++) at[i] = below(2) ? any() : pair();
  }
  if (below(3) == 0) at[below(20)] = any();
  return (word)at;
}

static void nothing(void) {}

#define MAKE(kind, call) (call ? puts(#call), exit(1), 0 : keep(kind, made))

static void make_objects(void) {
  MAKE(MEMORY, cudaMalloc(&made, 4096L));
  MAKE(MEMORY, cudaMallocHost(&made, 4096L));
  MAKE(MEMORY, cudaMallocManaged(&made, 4096L, 1));
  MAKE(MEMORY, cudaMallocAsync(&made, 4096L, 0L));
  keep(MEMORY, (word)scratch + SCRATCH_BYTES / 2);
  word place[] = {1, 1, 0, 0}, access[] = {1, 3};
  word physical = MAKE(PhysicalMemory, cuMemCreate(&made, (word)PAGE, place, 0L));
  word range = MAKE(MEMORY, cuMemAddressReserve(&made, (word)PAGE, 0L, 0L, 0L));
  MAKE(MEMORY, cuMemMap(range, (word)PAGE, 0L, physical, 0L) || cuMemSetAccess(range, (word)PAGE, access, 1L));
  MAKE(CudaPool, cudaMemPoolCreate(&made, place));
  word array[8] = {0, MAKE(CudaArray, cudaMalloc3DArray(&made, floats, (word3){{8, 4, 2}}, 0))}, plain[9] = {0};
  MAKE(OTHER, cudaCreateTextureObject(&made, array, plain, NULL));
  word mipmap = MAKE(ArrayLevels, cudaMallocMipmappedArray(&made, floats, (word3){{8, 8, 3}}, 4, 1));
  MAKE(CudaArray, cudaGetMipmappedArrayLevel(&made, mipmap, 1));
  MAKE(OTHER, cuCtxGetCurrent(&made));
  MAKE(Link, cuLinkCreate(0, NULL, NULL, &made));
  word library = MAKE(CudaLibrary, cuLibraryLoadData(&made, module_text, NULL, NULL, 0));
  MAKE(CudaKernel, cuLibraryGetKernel(&made, library, "k"));
  word module = MAKE(CudaModule, cuModuleLoadData(&made, module_text));
  word function = MAKE(CudaFunction, cuModuleGetFunction(&made, module, "k"));
  MAKE(MEMORY, cuModuleGetGlobal(&made, NULL, module, "g"));
  for (int allocates = 0; allocates < 2; allocates++) {
    word stream = MAKE(CudaStream, cudaStreamCreateWithFlags(&made, allocates));
    word event = MAKE(CudaEvent, cudaEventCreate(&made)), nodes[KEPT], count = KEPT;
    cudaStreamBeginCapture(stream, 2);
    cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, NULL, NULL);
    cudaMemsetAsync(one_of(MEMORY), 1, 4L, stream);
    cudaMemcpyAsync(one_of(MEMORY), one_of(MEMORY), 4L, ANY, stream);
    cudaLaunchHostFunc(stream, nothing, NULL);
    cudaEventRecordWithFlags(event, stream, 1);
    if (allocates) MAKE(MEMORY, cudaMallocAsync(&made, 64L, stream));
    word graph = MAKE(Graph, cudaStreamEndCapture(stream, &made));
    if (!allocates) cudaGraphAddChildGraphNode(&made, graph, NULL, 0L, graph);
    cudaGraphRetainUserObject(graph, MAKE(UserObject, cudaUserObjectCreate(&made, NULL, nothing, 1, 1)), 1, 0);
    cudaGraphGetNodes(graph, nodes, &count);
    while (count > 0) keep(GraphNode, nodes[--count]);
    cudaGraphLaunch(MAKE(Executable, cudaGraphInstantiate(&made, graph, 1L)), stream);
  }
  if (below(4) == 0) cudaStreamBeginCapture(one_of(CudaStream), (int)below(3));
}

static void call_any(void);

// Each round has a process of its own, since a fault is sticky.
static void run_rounds(int first, int rounds, int calls) {
  scratch = mmap(NULL, 3 * SCRATCH_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + SCRATCH_BYTES;
  mprotect(scratch, SCRATCH_BYTES, PROT_READ | PROT_WRITE);
  for (int round = first, status; round < first + rounds; round++) {
    if (fork() == 0) {
      state = round;
      make_objects();
      for (int i = 0; i < calls; i++) {
        call_any();
        for (int j = 0; j < STRUCTS; j++) if (scratch[j * STRUCT_WORDS] >> 45 == 2) keep(OTHER, scratch[j * STRUCT_WORDS]);
        if (below(40) == 0) cudaGraphLaunch(one_of(Executable), one_of(CudaStream));
      }
      exit(0);
    }
    wait(&status);
    if (status != 0) printf("round %d ended with %#x\n", round, status);
    fflush(stdout);
  }
}
