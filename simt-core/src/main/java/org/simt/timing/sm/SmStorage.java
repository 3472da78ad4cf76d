package org.simt.timing.sm;

import java.util.Arrays;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.RegisterFile;

/** The parts of an SM that outlast a launch, so that the next one allocates little. */
public final class SmStorage {
  final MemoryView memory;
  final RegisterFile registers = new RegisterFile();
  final Scoreboard[] scoreboards = new Scoreboard[Long.SIZE];

  public SmStorage(MemoryView memory) {
    this.memory = memory;
    Arrays.setAll(scoreboards, slot -> new Scoreboard());
  }
}
