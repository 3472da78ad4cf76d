package org.simt.execute.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.RuntimeFunction;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.DeviceMemory;

/** A GPU's memory, and the {@link RuntimeFunction}s that its kernels call. It outlives launches. */
public final class DeviceRuntime {
  private final DeviceMemory memory;
  private final Consumer<String> output;
  private final DeviceHeap heap;
  private @Nullable ChildLauncher childLauncher;

  /** A runtime that gives {@code output} the text of each {@code printf}. */
  public DeviceRuntime(DeviceMemory memory, Consumer<String> output) {
    this.memory = memory;
    this.output = output;
    heap = new DeviceHeap(memory);
  }

  public DeviceMemory memory() {
    return memory;
  }

  /** Sets how much {@code malloc} can hand out at once. */
  public void setHeapBytes(long bytes) {
    heap.setCapacityBytes(bytes);
  }

  public void setChildLauncher(ChildLauncher childLauncher) {
    this.childLauncher = childLauncher;
  }

  /**
   * Runs a function for one thread.
   *
   * @param parameters the generic addresses of its result, if it has one, and of its arguments
   */
  public void call(RuntimeFunction function, Warp warp, int lane, long[] parameters) {
    ThreadMemory thread = new ThreadMemory(warp, lane);
    Arguments arguments = new Arguments(thread, parameters, function.hasResult() ? 1 : 0);
    long result =
        switch (function) {
          case PRINTF -> print(thread, arguments.wide(0), arguments.wide(1));
          case ASSERT_FAIL -> throw failedAssertion(warp, lane, arguments);
          case MALLOC -> heap.allocate(warp, lane, arguments.wide(0));
          case FREE -> {
            heap.free(warp, lane, arguments.wide(0));
            yield 0;
          }
          case GET_PARAMETER_BUFFER ->
              childLauncher(warp, lane)
                  .parameterBuffer(
                      warp,
                      lane,
                      arguments.wide(0),
                      arguments.extent(1),
                      arguments.extent(2),
                      arguments.word(3, 0));
          case LAUNCH_DEVICE ->
              childLauncher(warp, lane).launch(warp, lane, arguments.wide(0), arguments.wide(1));
          case CREATE_STREAM -> {
            thread.write(arguments.wide(0), Long.BYTES, childLauncher(warp, lane).newStream());
            yield 0;
          }
          case DESTROY_STREAM -> 0;
          case GET_LAST_ERROR -> childLauncher(warp, lane).lastError(warp, lane, true);
          case PEEK_AT_LAST_ERROR -> childLauncher(warp, lane).lastError(warp, lane, false);
        };
    if (function.hasResult()) {
      thread.write(parameters[0], function.resultBytes(), result);
    }
  }

  private int print(ThreadMemory thread, long format, long values) {
    if (format == 0) {
      return -1;
    }
    PrintfFormat printf = new PrintfFormat(new PackedValues(thread, values));
    output.accept(decode(printf.expand(thread.string(format, Integer.MAX_VALUE))));
    return printf.argumentsRead();
  }

  private static Fault failedAssertion(Warp warp, int lane, Arguments arguments) {
    String where = arguments.text(1) + ":" + arguments.word(2, 0);
    String what = "fails the assertion `" + arguments.text(0) + "` at " + where;
    return new Fault(Finding.Kind.TRAP, warp, lane, what);
  }

  private ChildLauncher childLauncher(Warp warp, int lane) {
    if (childLauncher == null) {
      throw new Fault(Finding.Kind.TRAP, warp, lane, "launches a kernel, which this GPU cannot do");
    }
    return childLauncher;
  }

  /** From one byte a character to text. */
  private static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static final class Arguments {
    private final ThreadMemory thread;
    private final long[] addresses;
    private final int first;

    Arguments(ThreadMemory thread, long[] addresses, int first) {
      this.thread = thread;
      this.addresses = addresses;
      this.first = first;
    }

    long wide(int argument) {
      return thread.read(addresses[first + argument], Long.BYTES);
    }

    int word(int argument, int offset) {
      return (int) thread.read(addresses[first + argument] + offset, Integer.BYTES);
    }

    Extent extent(int argument) {
      return new Extent(word(argument, 0), word(argument, 4), word(argument, 8));
    }

    String text(int argument) {
      return decode(thread.string(wide(argument), Integer.MAX_VALUE));
    }
  }

  /** The buffer in which the compiler lays out the arguments of a {@code printf}. */
  private static final class PackedValues implements PrintfFormat.Arguments {
    private final ThreadMemory thread;
    private long next;

    PackedValues(ThreadMemory thread, long address) {
      this.thread = thread;
      next = address;
    }

    @Override
    public long next(int bytes) {
      long address = (next + bytes - 1) & -bytes;
      next = address + bytes;
      return thread.read(address, bytes);
    }

    @Override
    public String stringAt(long address, int maxBytes) {
      return thread.string(address, maxBytes);
    }
  }
}
