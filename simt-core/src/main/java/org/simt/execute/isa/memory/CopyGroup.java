package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/** {@code cp.async.commit_group}, {@code wait_group} and {@code wait_all}. */
public final class CopyGroup extends Operation {
  private final boolean commits;
  private final boolean waits;
  private final int unfinished;

  public CopyGroup(Decoder decoder) {
    decoder.require("async");
    commits = !decoder.is(Opcode.CP_WAIT_GROUP);
    waits = !decoder.is(Opcode.CP_COMMIT_GROUP);
    decoder.expectOperands(commits ? 0 : 1);
    long allowed = commits ? 0 : decoder.literal(decoder.operand(0));
    if (allowed < 0) {
      throw decoder.refuse("the number of groups cannot be negative");
    }
    unfinished = (int) Math.min(allowed, Integer.MAX_VALUE);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    ExecutionListener listener = warp.processor().listener();
    if (commits) {
      warp.processor().timing().commitCopyGroup();
      if (listener != null) {
        listener.copiesCommitted(warp, lanes);
      }
    }
    if (waits) {
      warp.processor().timing().awaitCopyGroups(unfinished);
      if (listener != null) {
        listener.copiesAwaited(warp, lanes, unfinished);
      }
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
