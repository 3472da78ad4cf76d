package org.simt.runtime.argument;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;

/**
 * A parameter of a kernel that was compiled from a Java method. An array is its address, followed
 * by its length.
 */
record JavaParameter(String name, Class<?> javaType, int offsetBytes) implements KernelParameter {
  @Override
  public String type() {
    return javaType.getSimpleName();
  }

  @Override
  public void bind(@Nullable Object value, String role, Arguments arguments) {
    if (javaType.isArray()) {
      bindArray(value, arguments);
    } else if (javaType == double.class) {
      arguments.bytes().putDouble(offsetBytes, KernelParameter.number(value).doubleValue());
    } else if (javaType == float.class) {
      arguments.bytes().putFloat(offsetBytes, KernelParameter.number(value).floatValue());
    } else {
      arguments.put(offsetBytes, Math.max(Integer.BYTES, bytes(javaType)), wholeNumber(value));
    }
  }

  private void bindArray(@Nullable Object value, Arguments arguments) {
    if (!(value instanceof ArrayArgument array) || !accepts(array)) {
      throw KernelParameter.mismatch(value);
    }
    long length = array.region().sizeBytes() / bytes(javaType.getComponentType());
    if (length > Integer.MAX_VALUE) {
      throw new InvalidInputException(array + " is too long for a Java array; pass a slice");
    }
    arguments.putPointer(offsetBytes, array.region(), name);
    arguments.bytes().putInt(offsetBytes + Long.BYTES, (int) length);
  }

  private boolean accepts(ArrayArgument array) {
    if (array.javaType() == byte[].class) {
      return array.region().sizeBytes() % bytes(javaType.getComponentType()) == 0;
    }
    return javaType == array.javaType();
  }

  private long wholeNumber(@Nullable Object value) {
    boolean unsigned = javaType == boolean.class || javaType == char.class;
    int bits = javaType == boolean.class ? 1 : Byte.SIZE * bytes(javaType);
    BigInteger limit = BigInteger.ONE.shiftLeft(unsigned ? bits : bits - 1);
    return KernelParameter.wholeNumber(
        value, unsigned ? BigInteger.ZERO : limit.negate(), limit.subtract(BigInteger.ONE));
  }

  private static int bytes(Class<?> primitive) {
    return switch (primitive.getName()) {
      case "boolean", "byte" -> Byte.BYTES;
      case "short", "char" -> Short.BYTES;
      case "int", "float" -> Integer.BYTES;
      default -> Long.BYTES;
    };
  }
}
