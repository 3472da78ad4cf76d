package org.simt.source.java;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** Turns static final fields into constants, with the values that they have now. */
final class StaticFields {
  /** Several tables of this size fit the constant bank; a larger one goes to global memory. */
  private static final int LARGEST_CONSTANT_TABLE_BYTES = 8 << 10;

  private static final int MOST_ELEMENTS = 1 << 20;

  private final Translation translation;
  private final Graph graph;

  StaticFields(Translation translation) {
    this.translation = translation;
    this.graph = translation.graph;
  }

  /** Whether an instruction reads the flag with which javac turns {@code assert} off. */
  static boolean isAssertionSwitch(@Nullable AbstractInsnNode instruction) {
    return instruction instanceof FieldInsnNode field && field.name.equals("$assertionsDisabled");
  }

  Item read(FieldInsnNode instruction) {
    if (isAssertionSwitch(instruction)) {
      return new Item.Scalar(graph.constant(0));
    }
    String name = Method.simpleName(instruction.owner) + '.' + instruction.name;
    Type type = Type.getType(instruction.desc);
    if (!Element.underlies(type)) {
      throw translation.unsupported(
          name.startsWith("System.") ? name + " (call Simt.printf instead)" : "the object " + name);
    }
    Class<?> owner = ClassFiles.resolve(instruction.owner, translation.site().method().owner());
    Field field = find(owner, instruction.name);
    if (field == null || !Modifier.isFinal(field.getModifiers())) {
      throw translation.refuse("reads " + name + "; make it final, or pass it as a parameter");
    }
    Object value = valueOf(field, name);
    return type.getSort() == Type.ARRAY ? table(field, type, value) : constant(value);
  }

  /** A boxed primitive or a string as a constant. */
  Item constant(Object value) {
    if (value instanceof String text) {
      return new Item.Text(text);
    }
    Kind kind = Kind.INT;
    if (value instanceof Long) {
      kind = Kind.LONG;
    } else if (value instanceof Float) {
      kind = Kind.FLOAT;
    } else if (value instanceof Double) {
      kind = Kind.DOUBLE;
    }
    return new Item.Scalar(graph.constant(kind, bits(value)));
  }

  private long bits(Object value) {
    if (value instanceof Float real) {
      return Float.floatToRawIntBits(real);
    } else if (value instanceof Double real) {
      return Double.doubleToRawLongBits(real);
    } else if (value instanceof Number number) {
      return number.longValue();
    } else if (value instanceof Character character) {
      return character;
    } else if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    throw translation.unsupported("a class or another object");
  }

  private static @Nullable Field find(Class<?> owner, String name) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    List<Class<?>> parents = new ArrayList<>(List.of(owner.getInterfaces()));
    if (owner.getSuperclass() != null) {
      parents.add(owner.getSuperclass());
    }
    return parents.stream()
        .map(parent -> find(parent, name))
        .filter(field -> field != null)
        .findFirst()
        .orElse(null);
  }

  private Object valueOf(Field field, String name) {
    try {
      field.setAccessible(true);
      Object value = field.get(null);
      if (value == null) {
        throw translation.refuse("reads " + name + ", which is null");
      }
      return value;
    } catch (IllegalAccessException | InaccessibleObjectException e) {
      String declaringPackage = field.getDeclaringClass().getPackageName();
      throw translation.refuse(
          "reads " + name + "; add 'opens " + declaringPackage + " to org.simt;' to its module");
    }
  }

  private Array table(Field field, Type type, Object array) {
    Element element = Element.of(type);
    List<Value> lengths = new ArrayList<>();
    List<Object> level = List.of(array);
    for (int dimension = 0; dimension < type.getDimensions(); dimension++) {
      int length = level.isEmpty() ? 0 : java.lang.reflect.Array.getLength(level.get(0));
      lengths.add(graph.constant(length));
      level = elementsOf(level, length, field);
    }
    long[] values = level.stream().mapToLong(this::bits).toArray();
    Memory memory =
        values.length * element.bytes <= LARGEST_CONSTANT_TABLE_BYTES
            ? Memory.CONSTANT
            : Memory.GLOBAL;
    Value address =
        translation.variables.define(field, field.getName(), memory, element.bytes, values);
    return new Array(
        field.getName(), element, new Array.Storage(memory, false, null, 0), address, lengths);
  }

  private List<Object> elementsOf(List<Object> rows, int length, Field field) {
    if ((long) rows.size() * length > MOST_ELEMENTS) {
      throw translation.refuse(
          "reads "
              + field.getName()
              + ", which is past the limit of "
              + MOST_ELEMENTS
              + " elements; pass it as a parameter");
    }
    List<Object> elements = new ArrayList<>();
    for (Object row : rows) {
      if (java.lang.reflect.Array.getLength(row) != length) {
        throw translation.refuse("reads " + field.getName() + ", whose rows differ in length");
      }
      for (int i = 0; i < length; i++) {
        elements.add(java.lang.reflect.Array.get(row, i));
      }
    }
    if (elements.contains(null)) {
      throw translation.refuse("reads " + field.getName() + ", which has a null row");
    }
    return elements;
  }
}
