package org.simt.source.java;

import java.util.HashSet;
import java.util.Set;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.java.ssa.Conditions;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Integers;
import org.simt.source.java.ssa.Value;

/** One attempt to translate a kernel: what has been built, and the instruction that is next. */
final class Translation {
  /** The most bytecode instructions that one kernel may come to, with its calls inlined. */
  private static final int INSTRUCTION_LIMIT = 500_000;

  /** Ends an attempt that kept an array in registers, when it turns out to need an address. */
  static final class NeedsMemory extends RuntimeException {
    private static final long serialVersionUID = 1;

    private NeedsMemory() {
      super(null, null, false, false);
    }
  }

  /** The oldest target whose {@code min} and {@code max} can pass on a NaN, as Java's do. */
  static final int FULL_TARGET = 80;

  /** The number of the module's {@code .target}: the oldest with all that this GPU can use. */
  final int target;

  final ClassFiles classes;
  final Graph graph = new Graph();
  final Integers integers = new Integers(graph);
  final Conditions conditions = new Conditions(graph);
  final Variables variables = new Variables(graph);
  final Set<Site> rolledLoops = new HashSet<>();

  private final Set<Site> arraysInMemory;
  private Site site;
  private int instructions;
  private int births;

  /** {@code arraysInMemory} is what earlier attempts have learnt. */
  Translation(ClassFiles classes, Site start, Set<Site> arraysInMemory, int capability) {
    target = capability >= FULL_TARGET ? FULL_TARGET : capability >= 75 ? 75 : 70;
    this.classes = classes;
    this.site = start;
    this.arraysInMemory = arraysInMemory;
  }

  Site site() {
    return site;
  }

  void moveTo(Site next) {
    site = next;
    Site users = next.inUsersCode();
    graph.moveTo(users.method().lineOf(users.instruction()));
    if (++instructions > INSTRUCTION_LIMIT) {
      throw refuse(
          "grows past the limit of "
              + INSTRUCTION_LIMIT
              + " instructions as its calls are inlined");
    }
  }

  /** How many instructions have been translated, in abandoned blocks too. */
  int instructions() {
    return instructions;
  }

  /** How many local arrays have been made. */
  int births() {
    return births;
  }

  int nextBirth() {
    return ++births;
  }

  boolean needsMemory(Site allocation) {
    return arraysInMemory.contains(allocation);
  }

  /** Starts over if the array has been kept in registers. */
  void requireMemory(Array array) {
    if (array.storage().cells() != null) {
      arraysInMemory.add(array.storage().cells());
      throw new NeedsMemory();
    }
  }

  Value scalar(Item item) {
    if (item instanceof Item.Scalar scalar) {
      return scalar.value();
    }
    throw unsupported("an object");
  }

  Array array(Item item) {
    if (item instanceof Array array) {
      return array;
    }
    throw unsupported("an array of objects");
  }

  /** Refuses a construct that has no meaning on a GPU. */
  InvalidInputException unsupported(String construct) {
    return refuse(
        "uses " + construct + "; a kernel has only primitives, arrays of them and static methods");
  }

  /** An error at the current line; {@code problem} follows the name of the method. */
  InvalidInputException refuse(String problem) {
    Site users = site.inUsersCode();
    SourceLocation line = users.method().lineOf(users.instruction());
    String message = users.method() + " " + problem;
    return line == null
        ? new InvalidInputException(message)
        : new InvalidInputException(line, message);
  }
}
