package org.simt.compiler.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.program.Origin;

/** A kernel or device function: its blocks in layout order, virtual registers and stack frame. */
public final class Routine {
  /** The virtual register that is the constant predicate. */
  public static final int TRUE = 0;

  /** The virtual register that is the carry flag. */
  public static final int CARRY = 1;

  /** The virtual register that holds the local address of a device function's frame. */
  public static final int FRAME_POINTER = 2;

  /** The registers below this are the same in every routine, and no pass renames them. */
  public static final int FIRST_REGISTER = 3;

  /** The width of a token: a register that has a time when it is ready, and no value. */
  public static final int TOKEN_BITS = 0;

  /** Frames start on this boundary, the widest that an access needs. */
  public static final int FRAME_ALIGNMENT = 16;

  private final String name;
  private final boolean kernel;
  private final Origin origin;
  private List<BasicBlock> blocks = new ArrayList<>();
  private int[] bits = {1, 1, Long.SIZE};
  private int registerCount = FIRST_REGISTER;
  private long frameBytes;
  private long variableBytes;

  public Routine(String name, boolean kernel, Origin origin) {
    this.name = name;
    this.kernel = kernel;
    this.origin = origin;
  }

  public String name() {
    return name;
  }

  public boolean isKernel() {
    return kernel;
  }

  /** Where the routine is declared. */
  public Origin origin() {
    return origin;
  }

  /** The first is the entry, which nothing branches to. */
  public List<BasicBlock> blocks() {
    return blocks;
  }

  public void setBlocks(List<BasicBlock> changed) {
    blocks = changed;
  }

  /** Every node, in layout order. */
  public List<Node> nodes() {
    List<Node> nodes = new ArrayList<>();
    for (BasicBlock block : blocks) {
      nodes.addAll(block.nodes());
    }
    return nodes;
  }

  public int registerCount() {
    return registerCount;
  }

  /** A virtual register's width: 1 for a predicate. */
  public int bits(int register) {
    return bits[register];
  }

  /** The number of a new virtual register. */
  public int newId(int width) {
    if (registerCount == bits.length) {
      bits = Arrays.copyOf(bits, 4 * registerCount);
    }
    bits[registerCount] = width;
    return registerCount++;
  }

  public Register newRegister(int width) {
    return new Register(newId(width), width);
  }

  public Predicate newPredicate() {
    return new Predicate(newId(1), false);
  }

  /** The local address of the frame. The kernel's is zero. */
  public Operand frameBase() {
    return kernel ? Immediate.of(0) : new Register(FRAME_POINTER, Long.SIZE);
  }

  /** Reserves bytes of the frame, and gives their offset. */
  public long reserve(long sizeBytes, int alignmentBytes) {
    long offset = alignUp(frameBytes, alignmentBytes);
    frameBytes = offset + sizeBytes;
    variableBytes = frameBytes;
    return offset;
  }

  /** Reserves room for a register after all variables, and gives its offset. */
  public long reserveSpill(int bytes) {
    frameBytes = alignUp(frameBytes, bytes) + bytes;
    return frameBytes - bytes;
  }

  /** The frame without its spills. */
  public long variableBytes() {
    return variableBytes;
  }

  public long frameBytes() {
    return frameBytes;
  }

  /** Where the frame of a function that it calls starts. */
  public long calleeFrameOffset() {
    return alignUp(frameBytes, FRAME_ALIGNMENT);
  }

  /** The least multiple of an alignment that is not below an offset. */
  public static long alignUp(long offset, int alignment) {
    return (offset + alignment - 1) / alignment * alignment;
  }
}
