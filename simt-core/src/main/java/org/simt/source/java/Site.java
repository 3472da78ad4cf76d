package org.simt.source.java;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * An instruction, and the calls through which the kernel reached it.
 *
 * @param caller the call of {@code method}; null in the kernel itself
 */
record Site(Method method, AbstractInsnNode instruction, @Nullable Site caller) {

  /** This site, or if it is in simt's own code, the user's call that led here. */
  Site inUsersCode() {
    return method.isBuiltIn() && caller != null ? caller.inUsersCode() : this;
  }

  boolean isWithin(Method other) {
    return method == other || (caller != null && caller.isWithin(other));
  }

  int depth() {
    return caller == null ? 1 : 1 + caller.depth();
  }
}
