package org.simt.execute.access;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.AtomicFunction;
import org.simt.execute.warp.Completion;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** An access that waits for the boundary. A log reuses its entries from window to window. */
final class LoggedAccess {
  private final MemoryAccess access = new MemoryAccess();
  private int[] data = new int[Lanes.COUNT];
  private @Nullable AtomicFunction function;
  private @Nullable Completion completion;
  private @Nullable Warp warp;
  private @Nullable Registers registers;
  private int pc;

  void start(MemoryAccess issued) {
    access.copy(issued);
    function = null;
    completion = null;
  }

  /** Copies the data of a store, or the operands of an atomic. */
  void keep(int[] packed, @Nullable AtomicFunction function) {
    int words = Lanes.COUNT * access.words() * (function == null ? 1 : function.operandCount());
    if (data.length < words) {
      data = new int[words];
    }
    System.arraycopy(packed, 0, data, 0, words);
    this.function = function;
  }

  void completeLater(Warp warp, Completion completion) {
    this.warp = warp;
    this.completion = completion;
    registers = warp.registers();
    pc = warp.executing();
    warp.deferResult();
  }

  /** Delivers the result, if there is one, in the name of the instruction that asked for it. */
  void complete() {
    if (completion == null || warp == null || registers == null) {
      return;
    }
    int latest = warp.executing();
    warp.setExecuting(pc);
    completion.complete(warp, registers, access);
    ExecutionListener listener = warp.processor().listener();
    if (listener != null && !access.passesArguments) {
      listener.delivered(warp, access);
    }
    warp.setExecuting(latest);
    warp.deferredResultDelivered();
    // A log outlasts its launch, and must not keep it from the collector.
    warp = null;
    completion = null;
  }

  MemoryAccess access() {
    return access;
  }

  int[] data() {
    return data;
  }

  @Nullable AtomicFunction function() {
    return function;
  }
}
