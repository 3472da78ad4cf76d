package org.simt.source.java;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.simt.DeviceArray;
import org.simt.Gpu;
import org.simt.config.GpuConfig;

/** Every method of {@code Math} and its kin that takes and gives primitives, against this JDK. */
final class MathTest {
  private static final int INPUTS = Integer.getInteger("simt.inputs", 128);

  /** Java allows these an error of an ulp or more, so two right answers can differ. */
  private static final Set<String> INEXACT =
      Set.of(
          "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp",
          "expm1", "log", "log10", "log1p", "pow", "cbrt", "hypot");

  /** These show the sign or the payload of a NaN, which Java leaves open. */
  private static final Set<String> SHOW_NANS =
      Set.of("floatToRawIntBits", "doubleToRawLongBits", "copySign", "floatToFloat16");

  static final List<Method> METHODS =
      Stream.of(
              Math.class,
              Boolean.class,
              Byte.class,
              Short.class,
              Integer.class,
              Long.class,
              Float.class,
              Double.class)
          .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
          .filter(MathTest::isOfPrimitives)
          .sorted(Comparator.comparing(Method::toString))
          .toList();

  private static Class<?> kernels;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    kernels = Javac.compile(folder, METHODS.stream().map(MathTest::kernel).collect(joining()));
  }

  @ParameterizedTest
  @FieldSource("METHODS")
  void givesJavasResult(Method method) throws IllegalAccessException {
    Random random = new Random(1);
    List<Object> inputs = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      inputs.add(Array.newInstance(type, INPUTS));
    }
    Object expected = Array.newInstance(method.getReturnType(), INPUTS);
    List<Object[]> calls = new ArrayList<>();
    while (calls.size() < INPUTS) {
      Object[] arguments =
          Arrays.stream(method.getParameterTypes())
              .map(type -> Array.get(Primitives.random(type, 1, random), 0))
              .toArray();
      if (isDefined(method, arguments, expected, calls.size())) {
        for (int i = 0; i < arguments.length; i++) {
          Array.set(inputs.get(i), calls.size(), arguments[i]);
        }
        calls.add(arguments);
      }
    }

    Object actual = launch(method, inputs);
    for (int i = 0; i < INPUTS; i++) {
      if (!agree(method, Array.get(actual, i), Array.get(expected, i))) {
        assertThat(Array.get(actual, i))
            .as("%s of %s", method, Arrays.toString(calls.get(i)))
            .isEqualTo(Array.get(expected, i));
      }
    }
  }

  @Test
  void ptxasAcceptsThemAll(@TempDir Path folder) throws Exception {
    List<Method> instructions =
        METHODS.stream().filter(method -> !INEXACT.contains(method.getName())).toList();
    StringBuilder module = new StringBuilder(JavaKernel.compile(kernels, name("tan"), 90).ptx());
    for (Method method : instructions) {
      String ptx = JavaKernel.compile(kernels, name(method), 90).ptx();
      if (!ptx.contains(".extern")) {
        module.append(ptx, ptx.indexOf(".visible .entry"), ptx.indexOf("\n.file") + 1);
      }
    }
    Ptxas.assertAccepts(folder, module.toString());
  }

  private static boolean isOfPrimitives(Method method) {
    return Modifier.isPublic(method.getModifiers())
        && Modifier.isStatic(method.getModifiers())
        && method.getReturnType().isPrimitive()
        && method.getParameterCount() > 0
        && Arrays.stream(method.getParameterTypes()).allMatch(Class::isPrimitive);
  }

  private static String name(String method) {
    return name(METHODS.stream().filter(m -> m.getName().equals(method)).findFirst().orElseThrow());
  }

  private static String name(Method method) {
    return method.getName() + METHODS.indexOf(method);
  }

  private static String kernel(Method method) {
    Class<?>[] types = method.getParameterTypes();
    return "static void %s(%s, %s[] y) { int i = Simt.globalIdX(); y[i] = %s.%s(%s); }\n"
        .formatted(
            name(method),
            IntStream.range(0, types.length)
                .mapToObj(i -> types[i] + "[] x" + i)
                .collect(joining(", ")),
            method.getReturnType(),
            method.getDeclaringClass().getName(),
            method.getName(),
            IntStream.range(0, types.length).mapToObj(i -> "x" + i + "[i]").collect(joining(", ")));
  }

  /** Stores the JDK's result, unless it throws or is open. */
  private static boolean isDefined(Method method, Object[] arguments, Object results, int index)
      throws IllegalAccessException {
    if (SHOW_NANS.contains(method.getName()) && Arrays.toString(arguments).contains("NaN")) {
      return false;
    }
    try {
      Array.set(results, index, method.invoke(null, arguments));
      return true;
    } catch (InvocationTargetException e) {
      return false;
    }
  }

  private static Object launch(Method method, List<Object> inputs) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      List<DeviceArray<?>> arrays = new ArrayList<>();
      inputs.forEach(input -> arrays.add(Primitives.copyTo(gpu, input)));
      arrays.add(Primitives.copyTo(gpu, Array.newInstance(method.getReturnType(), INPUTS)));
      gpu.compile(kernels, name(method))
          .grid(INPUTS / 32)
          .block(32)
          .functional()
          .launch(arrays.toArray());
      return arrays.get(inputs.size()).toArray();
    }
  }

  private static boolean agree(Method method, Object actual, Object expected) {
    if (actual.equals(expected)) {
      return true;
    }
    int ulps = method.getName().endsWith("h") ? 2 : 1;
    return INEXACT.contains(method.getName())
        && expected instanceof Double value
        && value != 0
        && Math.abs((Double) actual - value)
            <= ulps * Math.ulp(Math.min(Math.abs(value), Double.MAX_VALUE));
  }
}
