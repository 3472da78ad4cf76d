package org.simt.bench.exec.cuda;

/** Counts the holders of something that graphs share, and ends it after the last. */
public final class References {
  private final Runnable end;
  private long count;

  References(Runnable end) {
    this.end = end;
  }

  void retain(long more) {
    count += more;
  }

  void release(long fewer) {
    count -= fewer;
    if (count == 0) {
      end.run();
    }
  }
}
