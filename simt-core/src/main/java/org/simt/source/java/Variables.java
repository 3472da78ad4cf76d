package org.simt.source.java;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** The variables and external functions that a kernel's module declares. */
final class Variables {
  /** Enough for the widest access, so that neighbouring loads can be fused. */
  static final int ALIGNMENT_BYTES = 16;

  private record Variable(String name, Memory memory, String declaration, long bytes) {
    boolean isUsedIn(String body) {
      return body.contains(' ' + name + ';');
    }
  }

  private final Graph graph;
  private final Map<Object, Variable> byKey = new HashMap<>();
  private final List<Variable> variables = new ArrayList<>();
  private final Set<String> externals = new LinkedHashSet<>();

  Variables(Graph graph) {
    this.graph = graph;
  }

  /** The address of memory without initial values. Equal keys give the same memory. */
  Value reserve(Object key, String name, Memory memory, long bytes) {
    return address(key, name, memory, ".b8 #[" + Math.max(1, bytes) + "]", Math.max(1, bytes));
  }

  /** The address of an array with these initial values, each the bits of an element. */
  Value define(Object key, String name, Memory memory, int elementBytes, long[] values) {
    if (byKey.containsKey(key) || values.length == 0) {
      return reserve(key, name, memory, 0);
    }
    String type = ".b" + elementBytes * Byte.SIZE;
    StringJoiner text = new StringJoiner(", ", type + " #[" + values.length + "] = {", "}");
    long mask = -1L >>> (Long.SIZE - elementBytes * Byte.SIZE);
    for (long value : values) {
      text.add(Long.toUnsignedString(value & mask));
    }
    return address(key, name, memory, text.toString(), (long) elementBytes * values.length);
  }

  /** The generic address of a string as C has it. */
  Value string(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    long[] values = new long[bytes.length + 1];
    for (int i = 0; i < bytes.length; i++) {
      values[i] = bytes[i];
    }
    return generic(Memory.GLOBAL, define(text, "text", Memory.GLOBAL, 1, values));
  }

  /** The address of the shared memory whose size the launch gives. */
  Value dynamicShared() {
    external(".shared .align " + ALIGNMENT_BYTES + " .b8 $dynamic[]");
    return graph.compute(Kind.INT, "mov.u32 #0, $dynamic");
  }

  Value generic(Memory memory, Value address) {
    if (memory == Memory.GENERIC) {
      return address;
    }
    Value wide =
        address.kind() == Kind.INT ? graph.compute(Kind.LONG, "cvt.u64.u32", address) : address;
    return graph.compute(Kind.LONG, "cvta" + memory.modifier() + ".u64", wide);
  }

  void external(String declaration) {
    externals.add(".extern " + declaration + ";\n");
  }

  /** The declarations that stand before the kernel, of the variables that {@code body} uses. */
  String outside(String body) {
    return String.join("", externals) + declarations(body, "", Memory.GLOBAL, Memory.CONSTANT);
  }

  /** The declarations that stand at the top of {@code body}. */
  String inside(String body) {
    return declarations(body, "  ", Memory.SHARED, Memory.LOCAL);
  }

  /** The static shared memory that {@code body} uses, with the gaps between its arrays. */
  long sharedBytes(String body) {
    long end = 0;
    for (Variable variable : variables) {
      if (variable.memory() == Memory.SHARED && variable.isUsedIn(body)) {
        end = ((end + ALIGNMENT_BYTES - 1) & -ALIGNMENT_BYTES) + variable.bytes();
      }
    }
    return end;
  }

  /** A Java name in the characters that PTX allows. */
  static String identifier(String name) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean plain = c < 0x80 && (Character.isLetterOrDigit(c) || c == '_');
      text.append(plain ? String.valueOf(c) : "$" + HexFormat.of().toHexDigits(c));
    }
    return text.toString();
  }

  private String declarations(String body, String indent, Memory first, Memory second) {
    StringBuilder text = new StringBuilder();
    for (Variable variable : variables) {
      if ((variable.memory() == first || variable.memory() == second) && variable.isUsedIn(body)) {
        text.append(indent + variable.memory().modifier() + " .align " + ALIGNMENT_BYTES + ' ')
            .append(variable.declaration())
            .append(";\n");
      }
    }
    return text.toString();
  }

  private Value address(Object key, String name, Memory memory, String declaration, long bytes) {
    Variable variable = byKey.get(key);
    if (variable == null) {
      String symbol = identifier(name) + '$' + variables.size();
      variable = new Variable(symbol, memory, declaration.replace("#", symbol), bytes);
      byKey.put(key, variable);
      variables.add(variable);
    }
    Kind kind = memory.addressKind();
    return graph.compute(kind, "mov.u" + kind.bits() + " #0, " + variable.name());
  }
}
