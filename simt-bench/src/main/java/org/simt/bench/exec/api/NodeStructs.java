package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Conditional;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.CudaFunction;
import org.simt.bench.exec.cuda.Dim3;
import org.simt.bench.exec.cuda.Fill;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphMemory;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.Handle;
import org.simt.bench.exec.cuda.HostFunction;
import org.simt.bench.exec.cuda.KernelWork;
import org.simt.bench.exec.cuda.Location;
import org.simt.bench.exec.cuda.NodeType;
import org.simt.bench.exec.cuda.Pools;
import org.simt.bench.exec.cuda.Work;
import org.simt.diagnostic.InvalidInputException;

/** The structs that describe the work of a graph's nodes. */
final class NodeStructs {
  private static final int KERNEL_BYTES = 56;
  private static final int FILL_BYTES = 40;
  private static final int BODIES_AT = 16;

  /** {@code cudaMemAllocNodeParams} has a pool's properties, who has access, and then these. */
  private static final int ALLOCATION_SIZE_AT = 104;

  private static final int ALLOCATION_ADDRESS_AT = 112;

  /** Where the union starts in {@code cudaGraphNodeParams}, and a copy's own struct in that. */
  private static final int HEADER_BYTES = 16;

  private NodeStructs() {}

  /** {@code cudaGraphNodeParams}. */
  static Work any(Call call, Pointer parameters) {
    Pointer own = parameters.plus(HEADER_BYTES);
    int number = parameters.getInt();
    NodeType type =
        NodeType.numbered(number)
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "graph nodes of type " + number + " are not supported"));
    return switch (type) {
      case KERNEL -> kernel(call, own);
      case COPY -> copy(call, own.plus(HEADER_BYTES));
      case FILL -> fill(call, own);
      case HOST -> host(own);
      case CHILD -> new Graph.Child(handleAt(call, own, Graph.class));
      case EMPTY -> new Graph.Empty();
      case WAIT -> new CudaEvent.Wait(handleAt(call, own, CudaEvent.class));
      case RECORD -> new CudaEvent.Recording(handleAt(call, own, CudaEvent.class));
      case ALLOCATION -> allocation(call, own);
      case FREE -> free(call, own.getLong());
      case CONDITIONAL -> throw CudaError.NOT_SUPPORTED.exception();
      case VALUE -> throw new InvalidInputException("only a capture can make a node for a value");
    };
  }

  /** A handle, a kind, the number of bodies, and a place for the array of those. */
  static Conditional conditional(Graph graph, Pointer parameters) {
    ByteBuffer struct = parameters.plus(HEADER_BYTES).read(BODIES_AT);
    int bodies = struct.getInt(12);
    return graph.newConditional(
        struct.getLong(0), Conditional.Kind.of(struct.getInt(8), bodies), bodies);
  }

  static void tellBodies(Call call, GraphNode node, Pointer parameters) {
    parameters.plus(HEADER_BYTES + BODIES_AT).putLong(node.bodies(call));
  }

  /** A function, a grid, a block, shared bytes, and arguments. The driver may add a kernel. */
  static KernelWork kernel(Call call, Pointer parameters) {
    ByteBuffer struct = parameters.read(KERNEL_BYTES);
    boolean byKernel = struct.getLong(0) == 0 && !call.isRuntime();
    return LaunchCalls.work(
        call,
        byKernel ? parameters.plus(KERNEL_BYTES).getLong() : struct.getLong(0),
        new KernelWork.Configuration(
            Dim3.in(struct, 8), Dim3.in(struct, 20), struct.getInt(32), KernelWork.Attributes.NONE),
        call.at(struct.getLong(40)),
        call.at(struct.getLong(48)));
  }

  static ByteBuffer ofKernel(Call call, GraphNode node) {
    KernelWork launch = node.work(KernelWork.class);
    CudaFunction function = launch.function();
    ByteBuffer struct = Pointer.buffer(KERNEL_BYTES);
    struct.putLong(
        call.isRuntime()
            ? call.process().registrations().stubOf(call, function)
            : function.value());
    for (Dim3 size : List.of(launch.wanted().grid(), launch.wanted().block())) {
      struct.putInt(size.x()).putInt(size.y()).putInt(size.z());
    }
    return struct.putLong(launch.wanted().sharedBytes()).putLong(node.arguments(call));
  }

  static Copy copy(Call call, Pointer parameters) {
    return checked(call, CopyCalls.volumeOf(call, parameters));
  }

  static Copy checked(Call call, Copy copy) {
    CudaError.INVALID_VALUE.unless(!copy.box().isEmpty());
    copy.validate(call.process());
    return copy;
  }

  /** A target, a pitch, a value, the size of an element, a width in elements, and a height. */
  static Fill fill(Call call, Pointer parameters) {
    ByteBuffer struct = parameters.read(FILL_BYTES);
    int elementBytes = struct.getInt(20);
    long height = struct.getLong(32);
    CudaError.INVALID_VALUE.unless(elementBytes == 1 || elementBytes == 2 || elementBytes == 4);
    Fill fill =
        FillCalls.rows(
            struct.getLong(0),
            height == 1 ? 0 : struct.getLong(8),
            struct.getInt(16),
            struct.getLong(24),
            height,
            elementBytes);
    CudaError.INVALID_VALUE.unless(!fill.box().isEmpty());
    fill.validate(call.process());
    return fill;
  }

  static ByteBuffer ofFill(Fill fill) {
    return Pointer.buffer(FILL_BYTES)
        .putLong(fill.to().address())
        .putLong(fill.to().pitch())
        .putInt(fill.value())
        .putInt(fill.elementBytes())
        .putLong(fill.box().widthBytes() / fill.elementBytes())
        .putLong(fill.box().height());
  }

  static HostFunction host(Pointer parameters) {
    return HostFunction.of(parameters.getPointer(), parameters.plus(Long.BYTES).getLong());
  }

  /** Allocates, and writes the address into the struct. */
  static Work allocation(Call call, Pointer parameters) {
    parameters.plus(ALLOCATION_ADDRESS_AT).putLong(0);
    long bytes = parameters.plus(ALLOCATION_SIZE_AT).getLong();
    GraphMemory memory = new GraphMemory(call.process(), PoolCalls.useIn(call, parameters), bytes);
    parameters.plus(ALLOCATION_ADDRESS_AT).putLong(memory.address());
    return new GraphMemory.Allocation(memory);
  }

  static ByteBuffer ofAllocation(GraphMemory memory) {
    return Pointer.buffer(ALLOCATION_ADDRESS_AT + Long.BYTES)
        .putInt(Pools.PINNED)
        .putInt(8, Location.ofDevice(memory.device()).type())
        .putInt(12, memory.device())
        .putLong(ALLOCATION_SIZE_AT, memory.sizeBytes())
        .putLong(ALLOCATION_ADDRESS_AT, memory.address());
  }

  static Work free(Call call, long address) {
    CudaAllocation allocation = call.process().allocations().startingAt(address);
    if (allocation != null && allocation.lender() instanceof GraphMemory memory) {
      return new GraphMemory.Free(memory);
    }
    throw CudaError.INVALID_VALUE.exception();
  }

  private static <T extends Handle> T handleAt(Call call, Pointer field, Class<T> kind) {
    return CudaError.INVALID_VALUE.ifNull(call.process().handles().find(kind, field.getLong()));
  }
}
