package org.simt;

import java.util.List;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.program.Listing;
import org.simt.execute.program.Program;
import org.simt.source.ptx.Function;

/**
 * A kernel that is loaded on a GPU. A launch starts with its grid:
 *
 * <pre>{@code
 * Profile profile = kernel.grid(4).block(256).launch(n, x, y);
 * }</pre>
 */
public final class Kernel {
  private final KernelModule module;
  private final Function function;
  private final Signature signature;
  private final int registerCap;
  private final boolean optimized;

  Kernel(KernelModule module, Function function, Signature signature) {
    this(module, function, signature, module.gpu().smResources().maxThreadRegisters(), true);
  }

  private Kernel(
      KernelModule module,
      Function function,
      Signature signature,
      int registerCap,
      boolean optimized) {
    this.module = module;
    this.function = function;
    this.signature = signature;
    this.registerCap = registerCap;
    this.optimized = optimized;
  }

  /** Starts a launch of {@code x} blocks. */
  public Launch grid(int x) {
    return grid(x, 1, 1);
  }

  /** Starts a launch of a two-dimensional grid of blocks. */
  public Launch grid(int x, int y) {
    return grid(x, y, 1);
  }

  /** Starts a launch of a three-dimensional grid of blocks. */
  public Launch grid(int x, int y, int z) {
    return new Launch(this, LaunchShape.grid(x, y, z));
  }

  /**
   * Returns this kernel compiled for at most so many registers a thread, as {@code --maxrregcount}
   * does. Values that do not fit are spilled to local memory.
   */
  public Kernel maxRegisters(int registers) {
    int most = module.gpu().smResources().maxThreadRegisters();
    if (registers < 1 || registers > most) {
      throw new InvalidInputException(
          "the register cap must be from 1 to " + most + ", not " + registers);
    }
    return new Kernel(module, function, signature, registers, optimized);
  }

  /** Returns this kernel to be run as it is written: every branch a branch, nothing reordered. */
  public Kernel unoptimized() {
    return new Kernel(module, function, signature, registerCap, false);
  }

  /** Returns the name that the kernel has in its source. */
  public String name() {
    return signature.kernel();
  }

  /** Returns the type of each parameter: {@code u64}, {@code b8[24]}, or {@code float[]}. */
  public List<String> parameterTypes() {
    return signature.types();
  }

  /** Returns an estimate of the registers a thread that {@code ptxas} would report. */
  public int registers() {
    return program().estimatedRegisters();
  }

  /** Returns the shared memory that the kernel declares for each block. */
  public int staticSharedBytes() {
    return program().staticSharedBytes();
  }

  /** Returns the largest block that the kernel's bounds and its registers allow on this GPU. */
  public int maxBlockThreads() {
    return LaunchShape.largestBlock(this, registers());
  }

  /** Returns the PTX of the kernel's module. */
  public String ptx() {
    return module.ptx();
  }

  /** Returns the program that runs: each instruction with its number, its cost and its line. */
  public String listing() {
    return Listing.of(program());
  }

  /** Returns the module that holds the kernel and its variables. */
  public KernelModule module() {
    return module;
  }

  @Override
  public String toString() {
    return name() + "(" + String.join(", ", parameterTypes()) + ")";
  }

  /** Returns another kernel of the module, to be compiled as this one is. */
  Kernel sibling(Function other) {
    return new Kernel(module, other, module.kernel(other).signature, registerCap, optimized);
  }

  Function function() {
    return function;
  }

  boolean isOptimized() {
    return optimized;
  }

  Signature signature() {
    return signature;
  }

  Program program() {
    return module.program(function, registerCap, optimized);
  }
}
