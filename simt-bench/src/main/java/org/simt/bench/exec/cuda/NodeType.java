package org.simt.bench.exec.cuda;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** {@code cudaGraphNodeType}: the kinds of {@link Work} that a graph can hold. */
public enum NodeType {
  KERNEL(0, KernelWork.class),
  COPY(1, Copy.class),
  FILL(2, Fill.class),
  HOST(3, HostFunction.class),
  CHILD(4, Graph.Child.class),
  EMPTY(5, Graph.Empty.class),
  WAIT(6, CudaEvent.Wait.class),
  RECORD(7, CudaEvent.Recording.class),
  ALLOCATION(10, GraphMemory.Allocation.class),
  FREE(11, GraphMemory.Free.class),
  VALUE(12, StreamValue.Operation.class),
  CONDITIONAL(13, Conditional.class);

  private final int number;
  private final Class<? extends Work> kind;

  NodeType(int number, Class<? extends Work> kind) {
    this.number = number;
    this.kind = kind;
  }

  /** Returns the type of some work, unless no graph can hold it. */
  public static Optional<NodeType> of(Work work) {
    boolean callback = work instanceof HostFunction function && function.callbackStream() != null;
    return Arrays.stream(values())
        .filter(each -> each.kind.isInstance(work) && !callback)
        .findAny();
  }

  public static Optional<NodeType> numbered(int number) {
    return Arrays.stream(values()).filter(each -> each.number == number).findAny();
  }

  /** Whether the body of a conditional node may have it. */
  boolean fitsBody() {
    return Set.of(KERNEL, COPY, FILL, CHILD, EMPTY, CONDITIONAL).contains(this);
  }

  public int number() {
    return number;
  }
}
