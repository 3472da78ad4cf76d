package org.simt.bench.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.simt.diagnostic.SimtException;

/**
 * A stream whose failure ends the command. {@code System.out} and every {@code PrintWriter} swallow
 * an {@link IOException}, and so would lose a result to a full disk, or print on into a closed
 * pipe.
 */
final class StandardOutput extends FilterOutputStream {
  private boolean failed;

  StandardOutput(OutputStream out) {
    super(out);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  /** Only the first failure is thrown, so that it is reported once. */
  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      if (!failed) {
        out.write(bytes, offset, length);
      }
    } catch (IOException e) {
      failed = true;
      throw new SimtException("standard output cannot be written: " + e.getMessage(), e);
    }
  }
}
