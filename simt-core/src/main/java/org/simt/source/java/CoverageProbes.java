package org.simt.source.java;

import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Takes JaCoCo's probes out of a method. Its agent leaves class files alone, but offline
 * instrumentation rewrites them: a method first stores an array of flags in a variable, and each
 * probe sets one.
 */
final class CoverageProbes {
  private static final String MARK = "$jacoco";

  private CoverageProbes() {}

  static void remove(MethodNode method) {
    AbstractInsnNode first = FlowGraph.firstFrom(method.instructions.getFirst());
    if (first == null || !fetchesFlags(first)) {
      return;
    }
    int slot = ((VarInsnNode) removeThrough(method, first, Opcodes.ASTORE)).var;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof VarInsnNode load && load.var == slot) {
        removeThrough(method, load, Opcodes.BASTORE);
      }
    }
  }

  private static boolean fetchesFlags(AbstractInsnNode instruction) {
    return (instruction instanceof MethodInsnNode call && call.name.startsWith(MARK))
        || (instruction instanceof LdcInsnNode load
            && load.cst instanceof ConstantDynamic constant
            && constant.getName().startsWith(MARK));
  }

  /** Removes instructions up to the first with an opcode, and returns that one. */
  private static AbstractInsnNode removeThrough(
      MethodNode method, AbstractInsnNode first, int lastOpcode) {
    AbstractInsnNode instruction = first;
    while (instruction.getOpcode() != lastOpcode) {
      AbstractInsnNode next = instruction.getNext();
      method.instructions.remove(instruction);
      instruction = next;
    }
    method.instructions.remove(instruction);
    return instruction;
  }
}
