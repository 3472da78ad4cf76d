package org.simt.source.java;

import org.objectweb.asm.Type;
import org.simt.source.java.ssa.Kind;

/** Java's primitive types, in the order of ASM's {@link Type#getSort}. */
enum Element {
  BOOLEAN(boolean.class, Kind.INT, "u8", 1),
  CHAR(char.class, Kind.INT, "u16", 2),
  BYTE(byte.class, Kind.INT, "s8", 1),
  SHORT(short.class, Kind.INT, "s16", 2),
  INT(int.class, Kind.INT, "s32", 4),
  FLOAT(float.class, Kind.FLOAT, "f32", 4),
  LONG(long.class, Kind.LONG, "s64", 8),
  DOUBLE(double.class, Kind.DOUBLE, "f64", 8);

  final Class<?> javaType;

  /** What holds one in a register. */
  final Kind kind;

  /** The PTX type that loads and stores one. */
  final String memoryType;

  final int bytes;

  Element(Class<?> javaType, Kind kind, String memoryType, int bytes) {
    this.javaType = javaType;
    this.kind = kind;
    this.memoryType = memoryType;
    this.bytes = bytes;
  }

  /** Whether a type is primitive, or an array of any depth of a primitive type. */
  static boolean underlies(Type type) {
    int sort = innermost(type).getSort();
    return sort >= Type.BOOLEAN && sort <= Type.DOUBLE;
  }

  /** The primitive type that {@link #underlies} a type. */
  static Element of(Type type) {
    return values()[innermost(type).getSort() - Type.BOOLEAN];
  }

  private static Type innermost(Type type) {
    return type.getSort() == Type.ARRAY ? type.getElementType() : type;
  }
}
