package org.simt.execute.isa.bulk;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/** {@code cp.async.bulk.commit_group} and {@code wait_group}, whose groups are not cp.async's. */
final class BulkGroup extends Operation {
  private final boolean commits;
  private final boolean readsOnly;
  private final int unfinished;

  BulkGroup(Decoder decoder) {
    decoder.require("async");
    commits = decoder.require("commit_group", "wait_group").equals("commit_group");
    readsOnly = !commits && decoder.take("read");
    long allowed = commits ? 0 : decoder.literal(decoder.operand(0));
    unfinished = (int) Math.min(allowed, Integer.MAX_VALUE);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    ExecutionListener listener = warp.processor().listener();
    if (commits) {
      warp.processor().timing().commitBulkGroup();
      if (listener != null) {
        listener.bulkCommitted(warp, lanes);
      }
    } else {
      warp.processor().timing().awaitBulkGroups(unfinished, readsOnly);
      if (listener != null) {
        listener.bulkAwaited(warp, lanes, unfinished, readsOnly);
      }
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
