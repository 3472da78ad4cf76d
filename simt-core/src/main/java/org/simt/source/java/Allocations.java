package org.simt.source.java;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** Makes a kernel's local and shared arrays. */
final class Allocations {
  /** A thread has 255 registers, so a longer array gains nothing from being kept in them. */
  private static final int MOST_CELLS = 192;

  private static final int LOCAL_LIMIT_BYTES = 64 << 10;

  /** CUDA's limit for shared memory that the launch does not size. */
  static final int SHARED_LIMIT_BYTES = 48 << 10;

  private final Translation translation;
  private final Graph graph;

  Allocations(Translation translation) {
    this.translation = translation;
    this.graph = translation.graph;
  }

  /** A {@code new} array starts in registers, until an index turns out not to be constant. */
  Array local(Element element, List<? extends Item> dimensions, State state) {
    List<Value> lengths = constantLengths(dimensions, "a local array");
    int bytes = sizeBytes(element, lengths, LOCAL_LIMIT_BYTES, "pass an array to the kernel");
    int count = bytes / element.bytes;
    int birth = translation.nextBirth();
    Site site = translation.site();
    if (count > 0 && count <= MOST_CELLS && !translation.needsMemory(site)) {
      state.cells().put(birth, Collections.nCopies(count, graph.constant(element.kind, 0)));
      Array.Storage storage = new Array.Storage(Memory.LOCAL, true, site, birth);
      return new Array(name(), element, storage, graph.constant(0), lengths);
    }
    int padded = (bytes + Variables.ALIGNMENT_BYTES - 1) & -Variables.ALIGNMENT_BYTES;
    Value address = translation.variables.reserve(birth, name(), Memory.LOCAL, padded);
    for (int offset = 0; offset < padded; offset += Variables.ALIGNMENT_BYTES) {
      graph.store(Memory.LOCAL, "st.local.v4.u32 [#1+" + offset + "], {0, 0, 0, 0}", address);
    }
    Array.Storage storage = new Array.Storage(Memory.LOCAL, true, null, birth);
    return new Array(name(), element, storage, address, lengths);
  }

  /** Each place that asks for a shared array has one, however often a loop passes it. */
  Array shared(Element element, List<Item> dimensions) {
    List<Value> lengths = constantLengths(dimensions, "a shared array");
    int bytes = sizeBytes(element, lengths, SHARED_LIMIT_BYTES, "use dynamic shared memory");
    Object key = List.of(translation.site(), bytes);
    Value address = translation.variables.reserve(key, name(), Memory.SHARED, bytes);
    return new Array(name(), element, Array.Storage.in(Memory.SHARED), address, lengths);
  }

  Array dynamicShared(Element element) {
    Value bytes = graph.compute(Kind.INT, "mov.u32 #0, %dynamic_smem_size");
    Value shift = graph.constant(Integer.numberOfTrailingZeros(element.bytes));
    Value length = translation.integers.shiftRightUnsigned(bytes, shift);
    Value address = translation.variables.dynamicShared();
    return new Array(name(), element, Array.Storage.in(Memory.SHARED), address, List.of(length));
  }

  private List<Value> constantLengths(List<? extends Item> dimensions, String what) {
    List<Value> lengths = new ArrayList<>();
    for (Item dimension : dimensions) {
      Value length = translation.scalar(dimension);
      if (!length.isConstant() || length.bits() < 0) {
        throw translation.refuse(
            "makes "
                + what
                + " whose length is negative or not a constant; a kernel's memory is"
                + " laid out before it runs");
      }
      lengths.add(length);
    }
    return lengths;
  }

  private int sizeBytes(Element element, List<Value> lengths, int limitBytes, String remedy) {
    long bytes = element.bytes;
    for (Value length : lengths) {
      bytes *= length.bits();
      if (bytes > limitBytes) {
        throw translation.refuse(
            "makes an array larger than the limit of "
                + limitBytes
                + " bytes; "
                + remedy
                + " instead");
      }
    }
    return (int) bytes;
  }

  /** The name of the variable that the new array goes straight into. */
  private String name() {
    Site site = translation.site();
    AbstractInsnNode next = FlowGraph.firstFrom(site.instruction().getNext());
    String name =
        next instanceof VarInsnNode store && store.getOpcode() == Opcodes.ASTORE
            ? site.method().variableName(store.var, store.getNext())
            : null;
    return name == null ? "array" : name;
  }
}
