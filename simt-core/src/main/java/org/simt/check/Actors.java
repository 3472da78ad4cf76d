package org.simt.check;

import org.simt.execute.program.Program;
import org.simt.execute.warp.Extent;

/** Says who left a stamp: a thread, or an asynchronous operation. */
final class Actors {
  private final Stamps stamps;
  private final Extent gridSize;
  private final Extent blockSize;

  /** For each pc that has started an asynchronous operation, how that completes. */
  private final Channel.Kind[] kinds;

  Actors(Program program, Stamps stamps, Extent gridSize, Extent blockSize) {
    this.stamps = stamps;
    this.gridSize = gridSize;
    this.blockSize = blockSize;
    kinds = new Channel.Kind[program.instructions().size()];
  }

  void started(int pc, Channel.Kind kind) {
    kinds[pc] = kind;
  }

  boolean startsOperations(int pc) {
    return kinds[pc] != null;
  }

  /** Of an asynchronous stamp. */
  Channel.Kind kindOf(long stamp) {
    return kinds[stamps.pc(stamp)];
  }

  /** As in {@code block (0,0,0) thread (5,0,0) reads}. */
  String describe(long stamp) {
    String block = block(stamps.block(stamp));
    String verb = stamps.manner(stamp).verb();
    if (!stamps.isAsynchronous(stamp)) {
      return block + " thread " + blockSize.describe(stamps.thread(stamp)) + ' ' + verb;
    }
    // An mbarrier is the receiver's, whoever has started the copy.
    String relation = kindOf(stamp) == Channel.Kind.MBARRIER ? " to " : " of ";
    return kindOf(stamp).operation + relation + block + ' ' + verb;
  }

  String block(long name) {
    return "block " + gridSize.describe(name);
  }
}
