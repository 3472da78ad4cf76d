package org.simt.bench.exec.cuda;

import org.simt.bench.exec.channel.Connection;

/** What kernels have printed, until it goes into the program's {@code stdout}. */
final class KernelOutput {
  private final StringBuilder pending = new StringBuilder();
  private long prints;

  void print(String text) {
    prints++;
    pending.append(text);
  }

  /** How often kernels have printed. */
  long prints() {
    return prints;
  }

  void flush(Connection program) {
    if (!pending.isEmpty()) {
      program.print(pending.toString());
      pending.setLength(0);
    }
  }
}
