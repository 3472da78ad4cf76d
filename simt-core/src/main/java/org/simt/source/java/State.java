package org.simt.source.java;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.analysis.Frame;
import org.simt.source.java.ssa.Value;

/**
 * What a thread holds at one point of a method.
 *
 * @param cells the elements of each local array that is kept in registers, by its birth
 */
record State(Frame<Item> frame, Map<Integer, List<Value>> cells) {
  State copy() {
    return new State(new Frame<>(frame), new LinkedHashMap<>(cells));
  }
}
