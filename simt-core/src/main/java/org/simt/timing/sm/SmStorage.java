package org.simt.timing.sm;

import java.util.Arrays;
import org.simt.execute.warp.MemoryPort;
import org.simt.execute.warp.RegisterFile;

/** The parts of an SM that outlast a launch, so that the next one allocates little. */
public final class SmStorage {
  final MemoryPort memory;
  final RegisterFile registers = new RegisterFile();
  final Scoreboard[] scoreboards = new Scoreboard[Long.SIZE];

  public SmStorage(MemoryPort memory) {
    this.memory = memory;
    Arrays.setAll(scoreboards, slot -> new Scoreboard());
  }
}
