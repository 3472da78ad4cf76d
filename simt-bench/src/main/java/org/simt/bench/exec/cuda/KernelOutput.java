package org.simt.bench.exec.cuda;

import java.io.ByteArrayOutputStream;
import org.simt.bench.exec.channel.Connection;

/** What kernels have printed, until it goes into the program's {@code stdout}. */
final class KernelOutput {
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private long prints;

  void print(byte[] bytes) {
    prints++;
    pending.writeBytes(bytes);
  }

  /** How often kernels have printed. */
  long prints() {
    return prints;
  }

  void flush(Connection program) {
    if (pending.size() > 0) {
      program.print(pending.toByteArray());
      pending.reset();
    }
  }
}
