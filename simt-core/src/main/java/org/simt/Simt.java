package org.simt;

import org.simt.source.java.library.Ptx;

/**
 * What a Java kernel can ask of the GPU. These methods work only in a method that {@link
 * Gpu#compile} has compiled; elsewhere they throw {@link IllegalStateException}.
 *
 * <pre>{@code
 * static void scale(int n, float[] x, float[] y) {
 *   int i = Simt.globalIdX();
 *   if (i < n) y[i] = 2 * x[i] + 1;
 * }
 * }</pre>
 *
 * <p>Each call of a {@code shared} method in the source gives one array to each block, whose
 * elements start with no defined value. A vote or shuffle without a mask waits for every lane of
 * the warp that has not ended; where some lanes are elsewhere, pass a mask of those that take part.
 */
@SuppressWarnings({"DoNotCallSuggester", "UnusedVariable"})
public final class Simt {
  /** The number of lanes in a warp. */
  public static final int WARP_SIZE = 32;

  private static final int WHOLE_WARP = -1;
  private static final float LN_2 = 0.6931472f;
  private static final float LOG2_E = 1.442695f;

  private Simt() {}

  // Where a thread is

  /** Returns the thread's x index in its block. */
  @Ptx("mov.u32 #0, %tid.x")
  public static int threadIdX() {
    throw outsideKernel();
  }

  /** Returns the thread's y index in its block. */
  @Ptx("mov.u32 #0, %tid.y")
  public static int threadIdY() {
    throw outsideKernel();
  }

  /** Returns the thread's z index in its block. */
  @Ptx("mov.u32 #0, %tid.z")
  public static int threadIdZ() {
    throw outsideKernel();
  }

  /** Returns the block's x index in the grid. */
  @Ptx("mov.u32 #0, %ctaid.x")
  public static int blockIdX() {
    throw outsideKernel();
  }

  /** Returns the block's y index in the grid. */
  @Ptx("mov.u32 #0, %ctaid.y")
  public static int blockIdY() {
    throw outsideKernel();
  }

  /** Returns the block's z index in the grid. */
  @Ptx("mov.u32 #0, %ctaid.z")
  public static int blockIdZ() {
    throw outsideKernel();
  }

  /** Returns how many threads a block has along x. */
  @Ptx("mov.u32 #0, %ntid.x")
  public static int blockDimX() {
    throw outsideKernel();
  }

  /** Returns how many threads a block has along y. */
  @Ptx("mov.u32 #0, %ntid.y")
  public static int blockDimY() {
    throw outsideKernel();
  }

  /** Returns how many threads a block has along z. */
  @Ptx("mov.u32 #0, %ntid.z")
  public static int blockDimZ() {
    throw outsideKernel();
  }

  /** Returns how many blocks the grid has along x. */
  @Ptx("mov.u32 #0, %nctaid.x")
  public static int gridDimX() {
    throw outsideKernel();
  }

  /** Returns how many blocks the grid has along y. */
  @Ptx("mov.u32 #0, %nctaid.y")
  public static int gridDimY() {
    throw outsideKernel();
  }

  /** Returns how many blocks the grid has along z. */
  @Ptx("mov.u32 #0, %nctaid.z")
  public static int gridDimZ() {
    throw outsideKernel();
  }

  /** Returns the thread's x index in the whole grid. */
  public static int globalIdX() {
    return blockIdX() * blockDimX() + threadIdX();
  }

  /** Returns the thread's y index in the whole grid. */
  public static int globalIdY() {
    return blockIdY() * blockDimY() + threadIdY();
  }

  /** Returns the thread's z index in the whole grid. */
  public static int globalIdZ() {
    return blockIdZ() * blockDimZ() + threadIdZ();
  }

  /** Returns the thread's place in its warp, from 0 to 31. */
  @Ptx("mov.u32 #0, %laneid")
  public static int laneId() {
    throw outsideKernel();
  }

  /** Returns the warp's number in its block. */
  public static int warpId() {
    return ((threadIdZ() * blockDimY() + threadIdY()) * blockDimX() + threadIdX()) >>> 5;
  }

  /** Returns the number of the SM that runs the block. */
  @Ptx("mov.u32 #0, %smid")
  public static int smId() {
    throw outsideKernel();
  }

  /** Returns the SM's cycle counter. */
  @Ptx(value = "mov.u64 #0, %clock64", ordered = true)
  public static long clock() {
    throw outsideKernel();
  }

  // Shared memory

  /** Returns booleans that the block shares. The length must be a constant. */
  public static boolean[] sharedBooleans(int length) {
    throw outsideKernel();
  }

  /** Returns bytes that the block shares. The length must be a constant. */
  public static byte[] sharedBytes(int length) {
    throw outsideKernel();
  }

  /** Returns chars that the block shares. The length must be a constant. */
  public static char[] sharedChars(int length) {
    throw outsideKernel();
  }

  /** Returns shorts that the block shares. The length must be a constant. */
  public static short[] sharedShorts(int length) {
    throw outsideKernel();
  }

  /** Returns ints that the block shares. The length must be a constant. */
  public static int[] sharedInts(int length) {
    throw outsideKernel();
  }

  /** Returns rows of ints that the block shares. Both lengths must be constants. */
  public static int[][] sharedInts(int rows, int columns) {
    throw outsideKernel();
  }

  /** Returns longs that the block shares. The length must be a constant. */
  public static long[] sharedLongs(int length) {
    throw outsideKernel();
  }

  /** Returns rows of longs that the block shares. Both lengths must be constants. */
  public static long[][] sharedLongs(int rows, int columns) {
    throw outsideKernel();
  }

  /** Returns floats that the block shares. The length must be a constant. */
  public static float[] sharedFloats(int length) {
    throw outsideKernel();
  }

  /** Returns rows of floats that the block shares. Both lengths must be constants. */
  public static float[][] sharedFloats(int rows, int columns) {
    throw outsideKernel();
  }

  /** Returns doubles that the block shares. The length must be a constant. */
  public static double[] sharedDoubles(int length) {
    throw outsideKernel();
  }

  /** Returns rows of doubles that the block shares. Both lengths must be constants. */
  public static double[][] sharedDoubles(int rows, int columns) {
    throw outsideKernel();
  }

  /** Returns the memory that {@link Launch#dynamicSharedBytes} asks for, as bytes. */
  public static byte[] dynamicSharedBytes() {
    throw outsideKernel();
  }

  /** Returns the memory that {@link Launch#dynamicSharedBytes} asks for, as ints. */
  public static int[] dynamicSharedInts() {
    throw outsideKernel();
  }

  /** Returns the memory that {@link Launch#dynamicSharedBytes} asks for, as longs. */
  public static long[] dynamicSharedLongs() {
    throw outsideKernel();
  }

  /** Returns the memory that {@link Launch#dynamicSharedBytes} asks for, as floats. */
  public static float[] dynamicSharedFloats() {
    throw outsideKernel();
  }

  /** Returns the memory that {@link Launch#dynamicSharedBytes} asks for, as doubles. */
  public static double[] dynamicSharedDoubles() {
    throw outsideKernel();
  }

  // Barriers and fences

  /** Waits for every thread of the block that has not ended: {@code __syncthreads}. */
  @Ptx(value = "bar.sync 0", ordered = true)
  public static void syncThreads() {
    throw outsideKernel();
  }

  /** Waits as {@link #syncThreads} does, and counts the threads that passed true. */
  @Ptx(value = "bar.red.popc.u32 #0, 0, #1", ordered = true)
  public static int syncThreadsCount(boolean vote) {
    throw outsideKernel();
  }

  /** Waits as {@link #syncThreads} does, and says whether all threads passed true. */
  @Ptx(value = "bar.red.and.pred #0, 0, #1", ordered = true)
  public static boolean syncThreadsAnd(boolean vote) {
    throw outsideKernel();
  }

  /** Waits as {@link #syncThreads} does, and says whether any thread passed true. */
  @Ptx(value = "bar.red.or.pred #0, 0, #1", ordered = true)
  public static boolean syncThreadsOr(boolean vote) {
    throw outsideKernel();
  }

  /** Waits for the whole warp: {@code __syncwarp}. */
  public static void syncWarp() {
    syncWarp(WHOLE_WARP);
  }

  /** Waits for the lanes of a mask. */
  @Ptx(value = "bar.warp.sync", ordered = true)
  public static void syncWarp(int mask) {
    throw outsideKernel();
  }

  /** Has the block see this thread's earlier writes before its later ones. */
  @Ptx(value = "membar.cta", ordered = true)
  public static void threadFenceBlock() {
    throw outsideKernel();
  }

  /** Has the whole GPU see this thread's earlier writes before its later ones. */
  @Ptx(value = "membar.gl", ordered = true)
  public static void threadFence() {
    throw outsideKernel();
  }

  /** Has the host and other GPUs see this thread's earlier writes before its later ones. */
  @Ptx(value = "membar.sys", ordered = true)
  public static void threadFenceSystem() {
    throw outsideKernel();
  }

  // Votes

  /** Returns the lanes that are executing this call together, one bit each. */
  @Ptx(value = "activemask.b32", ordered = true)
  public static int activeMask() {
    throw outsideKernel();
  }

  /** Returns the lanes of the warp that passed true, one bit each. */
  public static int ballot(boolean vote) {
    return ballot(WHOLE_WARP, vote);
  }

  /** Returns the lanes of a mask that passed true, one bit each. */
  @Ptx(value = "vote.sync.ballot.b32 #0, #2, #1", ordered = true)
  public static int ballot(int mask, boolean vote) {
    throw outsideKernel();
  }

  /** Says whether any lane of the warp passed true. */
  public static boolean any(boolean vote) {
    return any(WHOLE_WARP, vote);
  }

  /** Says whether any lane of a mask passed true. */
  @Ptx(value = "vote.sync.any.pred #0, #2, #1", ordered = true)
  public static boolean any(int mask, boolean vote) {
    throw outsideKernel();
  }

  /** Says whether every lane of the warp passed true. */
  public static boolean all(boolean vote) {
    return all(WHOLE_WARP, vote);
  }

  /** Says whether every lane of a mask passed true. */
  @Ptx(value = "vote.sync.all.pred #0, #2, #1", ordered = true)
  public static boolean all(int mask, boolean vote) {
    throw outsideKernel();
  }

  // Shuffles

  /** Returns the value of another lane, counted modulo 32. */
  public static int shuffle(int value, int lane) {
    return shuffle(WHOLE_WARP, value, lane);
  }

  /** Does {@link #shuffle(int, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.idx.b32 #0, #2, #3, 31, #1", ordered = true)
  public static int shuffle(int mask, int value, int lane) {
    throw outsideKernel();
  }

  /** Returns the value of another lane, counted modulo 32. */
  public static long shuffle(long value, int lane) {
    return shuffle(WHOLE_WARP, value, lane);
  }

  /** Does {@link #shuffle(long, int)} among the lanes of a mask. */
  public static long shuffle(int mask, long value, int lane) {
    return join(shuffle(mask, (int) value, lane), shuffle(mask, (int) (value >>> 32), lane));
  }

  /** Returns the value of another lane, counted modulo 32. */
  public static float shuffle(float value, int lane) {
    return shuffle(WHOLE_WARP, value, lane);
  }

  /** Does {@link #shuffle(float, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.idx.b32 #0, #2, #3, 31, #1", ordered = true)
  public static float shuffle(int mask, float value, int lane) {
    throw outsideKernel();
  }

  /** Returns the value of another lane, counted modulo 32. */
  public static double shuffle(double value, int lane) {
    return shuffle(WHOLE_WARP, value, lane);
  }

  /** Does {@link #shuffle(double, int)} among the lanes of a mask. */
  public static double shuffle(int mask, double value, int lane) {
    return Double.longBitsToDouble(shuffle(mask, Double.doubleToRawLongBits(value), lane));
  }

  /** Returns the value of the lane {@code delta} below, or else the lane's own. */
  public static int shuffleUp(int value, int delta) {
    return shuffleUp(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleUp(int, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.up.b32 #0, #2, #3, 0, #1", ordered = true)
  public static int shuffleUp(int mask, int value, int delta) {
    throw outsideKernel();
  }

  /** Returns the value of the lane {@code delta} below, or else the lane's own. */
  public static long shuffleUp(long value, int delta) {
    return shuffleUp(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleUp(long, int)} among the lanes of a mask. */
  public static long shuffleUp(int mask, long value, int delta) {
    return join(shuffleUp(mask, (int) value, delta), shuffleUp(mask, (int) (value >>> 32), delta));
  }

  /** Returns the value of the lane {@code delta} below, or else the lane's own. */
  public static float shuffleUp(float value, int delta) {
    return shuffleUp(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleUp(float, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.up.b32 #0, #2, #3, 0, #1", ordered = true)
  public static float shuffleUp(int mask, float value, int delta) {
    throw outsideKernel();
  }

  /** Returns the value of the lane {@code delta} below, or else the lane's own. */
  public static double shuffleUp(double value, int delta) {
    return shuffleUp(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleUp(double, int)} among the lanes of a mask. */
  public static double shuffleUp(int mask, double value, int delta) {
    return Double.longBitsToDouble(shuffleUp(mask, Double.doubleToRawLongBits(value), delta));
  }

  /** Returns the value of the lane {@code delta} above, or else the lane's own. */
  public static int shuffleDown(int value, int delta) {
    return shuffleDown(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleDown(int, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.down.b32 #0, #2, #3, 31, #1", ordered = true)
  public static int shuffleDown(int mask, int value, int delta) {
    throw outsideKernel();
  }

  /** Returns the value of the lane {@code delta} above, or else the lane's own. */
  public static long shuffleDown(long value, int delta) {
    return shuffleDown(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleDown(long, int)} among the lanes of a mask. */
  public static long shuffleDown(int mask, long value, int delta) {
    return join(
        shuffleDown(mask, (int) value, delta), shuffleDown(mask, (int) (value >>> 32), delta));
  }

  /** Returns the value of the lane {@code delta} above, or else the lane's own. */
  public static float shuffleDown(float value, int delta) {
    return shuffleDown(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleDown(float, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.down.b32 #0, #2, #3, 31, #1", ordered = true)
  public static float shuffleDown(int mask, float value, int delta) {
    throw outsideKernel();
  }

  /** Returns the value of the lane {@code delta} above, or else the lane's own. */
  public static double shuffleDown(double value, int delta) {
    return shuffleDown(WHOLE_WARP, value, delta);
  }

  /** Does {@link #shuffleDown(double, int)} among the lanes of a mask. */
  public static double shuffleDown(int mask, double value, int delta) {
    return Double.longBitsToDouble(shuffleDown(mask, Double.doubleToRawLongBits(value), delta));
  }

  /** Returns the value of the lane whose number differs in these bits. */
  public static int shuffleXor(int value, int bits) {
    return shuffleXor(WHOLE_WARP, value, bits);
  }

  /** Does {@link #shuffleXor(int, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.bfly.b32 #0, #2, #3, 31, #1", ordered = true)
  public static int shuffleXor(int mask, int value, int bits) {
    throw outsideKernel();
  }

  /** Returns the value of the lane whose number differs in these bits. */
  public static long shuffleXor(long value, int bits) {
    return shuffleXor(WHOLE_WARP, value, bits);
  }

  /** Does {@link #shuffleXor(long, int)} among the lanes of a mask. */
  public static long shuffleXor(int mask, long value, int bits) {
    return join(shuffleXor(mask, (int) value, bits), shuffleXor(mask, (int) (value >>> 32), bits));
  }

  /** Returns the value of the lane whose number differs in these bits. */
  public static float shuffleXor(float value, int bits) {
    return shuffleXor(WHOLE_WARP, value, bits);
  }

  /** Does {@link #shuffleXor(float, int)} among the lanes of a mask. */
  @Ptx(value = "shfl.sync.bfly.b32 #0, #2, #3, 31, #1", ordered = true)
  public static float shuffleXor(int mask, float value, int bits) {
    throw outsideKernel();
  }

  /** Returns the value of the lane whose number differs in these bits. */
  public static double shuffleXor(double value, int bits) {
    return shuffleXor(WHOLE_WARP, value, bits);
  }

  /** Does {@link #shuffleXor(double, int)} among the lanes of a mask. */
  public static double shuffleXor(int mask, double value, int bits) {
    return Double.longBitsToDouble(shuffleXor(mask, Double.doubleToRawLongBits(value), bits));
  }

  // Atomics, on global and shared arrays

  /** Adds to an element, and returns what it was. */
  @Ptx(value = "atom.space.add.u32 #0, [#1], #2", ordered = true)
  public static int atomicAdd(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Adds to an element, and returns what it was. */
  @Ptx(value = "atom.space.add.u64 #0, [#1], #2", ordered = true)
  public static long atomicAdd(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Adds to an element, and returns what it was. */
  @Ptx(value = "atom.space.add.f32 #0, [#1], #2", ordered = true)
  public static float atomicAdd(float[] array, int index, float value) {
    throw outsideKernel();
  }

  /** Adds to an element, and returns what it was. */
  @Ptx(value = "atom.space.add.f64 #0, [#1], #2", ordered = true)
  public static double atomicAdd(double[] array, int index, double value) {
    throw outsideKernel();
  }

  /** Lowers an element to at most a value, and returns what it was. */
  @Ptx(value = "atom.space.min.s32 #0, [#1], #2", ordered = true)
  public static int atomicMin(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Lowers an element to at most a value, and returns what it was. */
  @Ptx(value = "atom.space.min.s64 #0, [#1], #2", ordered = true)
  public static long atomicMin(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Raises an element to at least a value, and returns what it was. */
  @Ptx(value = "atom.space.max.s32 #0, [#1], #2", ordered = true)
  public static int atomicMax(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Raises an element to at least a value, and returns what it was. */
  @Ptx(value = "atom.space.max.s64 #0, [#1], #2", ordered = true)
  public static long atomicMax(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Clears the bits of an element that a value lacks, and returns what it was. */
  @Ptx(value = "atom.space.and.b32 #0, [#1], #2", ordered = true)
  public static int atomicAnd(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Clears the bits of an element that a value lacks, and returns what it was. */
  @Ptx(value = "atom.space.and.b64 #0, [#1], #2", ordered = true)
  public static long atomicAnd(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Sets bits of an element, and returns what it was. */
  @Ptx(value = "atom.space.or.b32 #0, [#1], #2", ordered = true)
  public static int atomicOr(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Sets bits of an element, and returns what it was. */
  @Ptx(value = "atom.space.or.b64 #0, [#1], #2", ordered = true)
  public static long atomicOr(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Flips bits of an element, and returns what it was. */
  @Ptx(value = "atom.space.xor.b32 #0, [#1], #2", ordered = true)
  public static int atomicXor(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Flips bits of an element, and returns what it was. */
  @Ptx(value = "atom.space.xor.b64 #0, [#1], #2", ordered = true)
  public static long atomicXor(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Replaces an element, and returns what it was. */
  @Ptx(value = "atom.space.exch.b32 #0, [#1], #2", ordered = true)
  public static int atomicExchange(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Replaces an element, and returns what it was. */
  @Ptx(value = "atom.space.exch.b64 #0, [#1], #2", ordered = true)
  public static long atomicExchange(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Replaces an element, and returns what it was. */
  @Ptx(value = "atom.space.exch.b32 #0, [#1], #2", ordered = true)
  public static float atomicExchange(float[] array, int index, float value) {
    throw outsideKernel();
  }

  /** Replaces an element, and returns what it was. */
  @Ptx(value = "atom.space.exch.b64 #0, [#1], #2", ordered = true)
  public static double atomicExchange(double[] array, int index, double value) {
    throw outsideKernel();
  }

  /** Replaces an element if it is {@code expected}, and returns what it was. */
  @Ptx(value = "atom.space.cas.b32 #0, [#1], #2, #3", ordered = true)
  public static int atomicCompareAndSwap(int[] array, int index, int expected, int value) {
    throw outsideKernel();
  }

  /** Replaces an element if it is {@code expected}, and returns what it was. */
  @Ptx(value = "atom.space.cas.b64 #0, [#1], #2, #3", ordered = true)
  public static long atomicCompareAndSwap(long[] array, int index, long expected, long value) {
    throw outsideKernel();
  }

  /** Replaces an element if it has the bits of {@code expected}, and returns what it was. */
  @Ptx(value = "atom.space.cas.b32 #0, [#1], #2, #3", ordered = true)
  public static float atomicCompareAndSwap(float[] array, int index, float expected, float value) {
    throw outsideKernel();
  }

  /** Replaces an element if it has the bits of {@code expected}, and returns what it was. */
  @Ptx(value = "atom.space.cas.b64 #0, [#1], #2, #3", ordered = true)
  public static double atomicCompareAndSwap(
      double[] array, int index, double expected, double value) {
    throw outsideKernel();
  }

  /** Reads an element that another thread may be writing. */
  @Ptx(value = "ld.volatile.space.b32 #0, [#1]", ordered = true)
  public static int loadVolatile(int[] array, int index) {
    throw outsideKernel();
  }

  /** Writes an element that another thread may be reading. */
  @Ptx(value = "st.volatile.space.b32 [#1], #2", ordered = true)
  public static void storeVolatile(int[] array, int index, int value) {
    throw outsideKernel();
  }

  /** Reads an element that another thread may be writing. */
  @Ptx(value = "ld.volatile.space.b64 #0, [#1]", ordered = true)
  public static long loadVolatile(long[] array, int index) {
    throw outsideKernel();
  }

  /** Writes an element that another thread may be reading. */
  @Ptx(value = "st.volatile.space.b64 [#1], #2", ordered = true)
  public static void storeVolatile(long[] array, int index, long value) {
    throw outsideKernel();
  }

  /** Reads an element that another thread may be writing. */
  @Ptx(value = "ld.volatile.space.b32 #0, [#1]", ordered = true)
  public static float loadVolatile(float[] array, int index) {
    throw outsideKernel();
  }

  /** Writes an element that another thread may be reading. */
  @Ptx(value = "st.volatile.space.b32 [#1], #2", ordered = true)
  public static void storeVolatile(float[] array, int index, float value) {
    throw outsideKernel();
  }

  /** Reads an element that another thread may be writing. */
  @Ptx(value = "ld.volatile.space.b64 #0, [#1]", ordered = true)
  public static double loadVolatile(double[] array, int index) {
    throw outsideKernel();
  }

  /** Writes an element that another thread may be reading. */
  @Ptx(value = "st.volatile.space.b64 [#1], #2", ordered = true)
  public static void storeVolatile(double[] array, int index, double value) {
    throw outsideKernel();
  }

  // Fast approximations

  /** Approximates the sine: {@code __sinf}. */
  @Ptx("sin.approx.f32")
  public static float fastSin(float x) {
    throw outsideKernel();
  }

  /** Approximates the cosine: {@code __cosf}. */
  @Ptx("cos.approx.f32")
  public static float fastCos(float x) {
    throw outsideKernel();
  }

  /** Approximates 2 to the x. */
  @Ptx("ex2.approx.f32")
  public static float fastExp2(float x) {
    throw outsideKernel();
  }

  /** Approximates the logarithm to base 2: {@code __log2f}. */
  @Ptx("lg2.approx.f32")
  public static float fastLog2(float x) {
    throw outsideKernel();
  }

  /** Approximates the hyperbolic tangent. */
  @Ptx("tanh.approx.f32")
  public static float fastTanh(float x) {
    throw outsideKernel();
  }

  /** Approximates the square root. */
  @Ptx("sqrt.approx.f32")
  public static float fastSqrt(float x) {
    throw outsideKernel();
  }

  /** Approximates the reciprocal of the square root: {@code rsqrtf}. */
  @Ptx("rsqrt.approx.f32")
  public static float fastRsqrt(float x) {
    throw outsideKernel();
  }

  /** Approximates e to the x: {@code __expf}. */
  public static float fastExp(float x) {
    return fastExp2(x * LOG2_E);
  }

  /** Approximates the natural logarithm: {@code __logf}. */
  public static float fastLog(float x) {
    return fastLog2(x) * LN_2;
  }

  /** Approximates a power of a positive x: {@code __powf}. */
  public static float fastPow(float x, float y) {
    return fastExp2(y * fastLog2(x));
  }

  /** Approximates a quotient: {@code __fdividef}. */
  @Ptx("div.approx.f32")
  public static float fastDivide(float x, float y) {
    throw outsideKernel();
  }

  // Output

  /**
   * Prints to {@link Gpu#takeOutput}. The format must be a constant, and is checked when the kernel
   * is compiled.
   *
   * @param format as in C, with {@code %b} and {@code %n} too; {@code %d} takes any integer
   * @param arguments primitives and constant strings
   */
  public static void printf(String format, Object... arguments) {
    throw outsideKernel();
  }

  @Ptx("mov.b64 #0, {#1, #2}")
  private static long join(int low, int high) {
    throw outsideKernel();
  }

  private static IllegalStateException outsideKernel() {
    return new IllegalStateException(
        "Simt works only inside a kernel, and this method was called on the host; run it with"
            + " gpu.compile(TheClass.class, \"method\").grid(...).block(...).launch(...)");
  }
}
