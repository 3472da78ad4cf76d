package org.simt.source.java;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Random;
import org.simt.DeviceArray;
import org.simt.Gpu;

/** Arrays of each primitive type, rich in the values at which arithmetic goes wrong. */
final class Primitives {
  static final List<Class<?>> TYPES =
      List.of(
          boolean.class,
          byte.class,
          char.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class);

  private static final long[] WHOLE_EDGES = {
    0, 1, -1, 2, 31, 32, 64, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE
  };

  private static final double[] REAL_EDGES = {
    0,
    0.5,
    1,
    2,
    2.5,
    Math.PI,
    0x1p31,
    0x1p63,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private Primitives() {}

  static Object random(Class<?> type, int length, Random random) {
    Object array = Array.newInstance(type, length);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, random(type, random));
    }
    return array;
  }

  static DeviceArray<?> copyTo(Gpu gpu, Object array) {
    return switch (array.getClass().getComponentType().getName()) {
      case "boolean" -> gpu.copyOf((boolean[]) array);
      case "byte" -> gpu.copyOf((byte[]) array);
      case "char" -> gpu.copyOf((char[]) array);
      case "short" -> gpu.copyOf((short[]) array);
      case "int" -> gpu.copyOf((int[]) array);
      case "long" -> gpu.copyOf((long[]) array);
      case "float" -> gpu.copyOf((float[]) array);
      default -> gpu.copyOf((double[]) array);
    };
  }

  private static Object random(Class<?> type, Random random) {
    return switch (type.getName()) {
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) whole(random);
      case "char" -> (char) whole(random);
      case "short" -> (short) whole(random);
      case "int" -> (int) whole(random);
      case "long" -> whole(random);
      case "float" -> (float) real(random);
      default -> real(random);
    };
  }

  private static long whole(Random random) {
    return random.nextInt(4) == 0
        ? WHOLE_EDGES[random.nextInt(WHOLE_EDGES.length)]
        : random.nextLong() >> random.nextInt(Long.SIZE);
  }

  private static double real(Random random) {
    double size =
        switch (random.nextInt(4)) {
          case 0 -> REAL_EDGES[random.nextInt(REAL_EDGES.length)];
          case 1 -> Double.longBitsToDouble(random.nextLong());
          case 2 -> random.nextDouble();
          default -> Math.scalb(random.nextDouble(), random.nextInt(-20, 20));
        };
    return random.nextBoolean() ? size : -size;
  }
}
