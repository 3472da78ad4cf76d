package org.simt.compiler.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.warp.Space;

/** Questions about a node that touches memory. */
public final class Accesses {
  private Accesses() {}

  /** The space that it names; null for a generic address. */
  public static @Nullable Space space(Node node) {
    for (String modifier : node.modifiers()) {
      Space space =
          switch (modifier) {
            case "global" -> Space.GLOBAL;
            case "shared", "shared::cta", "shared::cluster" -> Space.SHARED;
            case "local", "frame" -> Space.LOCAL;
            case "const" -> Space.CONSTANT;
            case "param", "param::entry" -> Space.PARAMETER;
            default -> null;
          };
      if (space != null) {
        return space;
      }
    }
    return null;
  }

  /** Whether it is an {@code ld} or {@code st}, whose extent {@link #bytes} gives. */
  public static boolean isPlain(Node node) {
    return node.is("ld") || node.is("st");
  }

  /** The address of an {@code ld}, {@code st}, {@code atom} or {@code red}. */
  public static Address address(Node node) {
    return (Address) node.operand(node.hasResult() ? 1 : 0);
  }

  /** The registers that an {@code ld} or {@code st} moves. */
  public static List<Operand> data(Node node) {
    return Operands.elements(node.operand(node.hasResult() ? 0 : 1));
  }

  /** The bytes that a lane of an {@code ld} or {@code st} moves. */
  public static int bytes(Node node) {
    return node.type().bytes() * (node.has("v2") ? 2 : node.has("v4") ? 4 : node.has("v8") ? 8 : 1);
  }

  /** Whether it reads memory that nothing writes while the kernel runs. */
  public static boolean readsUnchanging(Node node) {
    Space space = space(node);
    return node.effect() == Effect.LOAD
        && (node.has("nc") || space == Space.CONSTANT || space == Space.PARAMETER);
  }
}
