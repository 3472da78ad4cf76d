package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import org.simt.bench.exec.channel.Pointer;

/** Memory from the program's {@code malloc}, in which a stream or a node shows it an array. */
final class Loan {
  private final ProgramHeap heap;
  private long address;
  private int sizeBytes;

  Loan(CudaProcess process) {
    heap = process.heap();
  }

  /** Returns room for so many bytes. It is where it was before, unless that is too small. */
  Pointer room(Call call, int bytes) {
    if (bytes > sizeBytes) {
      end();
      address = heap.allocate(call, bytes);
      sizeBytes = bytes;
    }
    return call.at(address);
  }

  /** Returns where the program now has these bytes. */
  long show(Call call, ByteBuffer bytes) {
    room(call, bytes.capacity()).write(bytes);
    return address;
  }

  void end() {
    if (sizeBytes > 0) {
      heap.freeLater(address);
      sizeBytes = 0;
    }
  }
}
