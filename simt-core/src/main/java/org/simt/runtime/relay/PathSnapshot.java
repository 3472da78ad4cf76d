package org.simt.runtime.relay;

import org.simt.execute.warp.PathState;
import org.simt.observe.WarpPath;

/** A path of a warp at one moment. */
record PathSnapshot(State state, int lanes, int pc, int joinPc, int callDepth) implements WarpPath {
  static WarpPath of(PathState path) {
    return new PathSnapshot(
        State.valueOf(path.activity().name()),
        path.lanes(),
        path.pc(),
        path.joinPc(),
        path.depth());
  }
}
