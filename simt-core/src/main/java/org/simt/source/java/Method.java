package org.simt.source.java;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.java.library.Ptx;

/** A method's bytecode, and what its class file says of its source. */
final class Method {
  static final String SIMT = "org.simt.Simt";

  private final Class<?> owner;
  private final String sourceFile;
  private final MethodNode node;
  private final Map<AbstractInsnNode, SourceLocation> lines = new HashMap<>();
  private @Nullable FlowGraph flow;

  Method(Class<?> owner, String sourceFile, MethodNode node) {
    this.owner = owner;
    this.sourceFile = sourceFile;
    this.node = node;
    CoverageProbes.remove(node);
    SourceLocation line = null;
    for (AbstractInsnNode instruction : node.instructions) {
      if (instruction instanceof LineNumberNode number) {
        line = SourceLocation.of(sourceFile, number.line);
      } else if (line != null && instruction.getOpcode() >= 0) {
        lines.put(instruction, line);
      }
    }
  }

  Class<?> owner() {
    return owner;
  }

  String sourceFile() {
    return sourceFile;
  }

  MethodNode node() {
    return node;
  }

  FlowGraph flow() {
    if (flow == null) {
      flow = new FlowGraph(node);
    }
    return flow;
  }

  /**
   * Whether this is simt's or the JDK's code, whose instructions belong to the line that calls it.
   */
  boolean isBuiltIn() {
    return owner.getName().equals(SIMT)
        || owner.getPackageName().equals(Math.class.getPackageName())
        || owner.getPackageName().equals(Ptx.class.getPackageName());
  }

  /** The instruction that {@link Ptx} says this method is, or null. */
  @Nullable String instruction() {
    if (node.invisibleAnnotations != null) {
      for (AnnotationNode annotation : node.invisibleAnnotations) {
        if (annotation.desc.equals(Type.getDescriptor(Ptx.class))) {
          return (String) annotation.values.get(annotation.values.indexOf("value") + 1);
        }
      }
    }
    return null;
  }

  /** Whether the {@link #instruction} is marked as ordered. */
  boolean isOrdered() {
    return node.invisibleAnnotations.stream()
        .anyMatch(annotation -> annotation.values != null && annotation.values.contains("ordered"));
  }

  /** The line of an instruction, or of the first one after a label; null without line numbers. */
  @Nullable SourceLocation lineOf(AbstractInsnNode instruction) {
    return lines.get(FlowGraph.firstFrom(instruction));
  }

  /** The name of the variable in a slot at an instruction, if the class file has it. */
  @Nullable String variableName(int slot, AbstractInsnNode at) {
    int index = node.instructions.indexOf(at);
    if (node.localVariables != null) {
      for (LocalVariableNode variable : node.localVariables) {
        if (variable.index == slot
            && node.instructions.indexOf(variable.start) <= index
            && index < node.instructions.indexOf(variable.end)) {
          return variable.name;
        }
      }
    }
    return null;
  }

  /** A name with its parameters' types: {@code scale(int, float[])}. */
  static String signature(String name, String descriptor) {
    return Arrays.stream(Type.getArgumentTypes(descriptor))
        .map(type -> simpleName(type.getClassName()))
        .collect(Collectors.joining(", ", name + '(', ")"));
  }

  /** A class's name, given with dots or slashes, without its package. */
  static String simpleName(String className) {
    return className.substring(className.replace('/', '.').lastIndexOf('.') + 1);
  }

  @Override
  public String toString() {
    return simpleName(owner.getName()) + '.' + node.name;
  }
}
