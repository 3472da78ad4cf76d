package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.diagnostic.InvalidInputException;

/** What a kernel cannot use is refused with its method, its line and its name. */
final class RefusalTest {
  /** On each line, a kernel's body and what is said of it. */
  private static final List<String> CASES =
      """
      out[0] = new StringBuilder().length(); => uses new StringBuilder
      if (n < 0) throw new IllegalStateException(); => uses new IllegalStateException
      try { out[0] = 1; } finally { out[1] = 2; } => uses try or synchronized
      synchronized (out) { out[0]++; } => uses try or synchronized
      out[0] = "text".length(); => the instance method String.length()
      Simt.printf("n is " + n); => uses string concatenation
      System.out.println(n); => call Simt.printf instead
      Runnable task = () -> {}; => uses a lambda
      Integer boxed = n; out[0] = boxed; => the instance method Integer.intValue()
      if (out == null) return; => a comparison of references
      int[] none = null; => uses null
      int[][] rows = {out, out}; => rows that are made one by one
      out[0] = Thread.State.NEW.ordinal(); => uses the object Thread$State.NEW
      out[0] = counter; => reads Kernels.counter; make it final
      counter = n; => the field counter
      PRIMES[0] = n; => writes to PRIMES, a static final array
      out[0] = (int) Math.random(); => calls Math.random(), which a kernel cannot
      java.util.Arrays.sort(out); => calls Arrays.sort(int[]), which a kernel cannot
      out[0] = foreign(n); => calls Kernels.foreign(int), which a kernel cannot
      int[] sized = new int[n]; => a local array whose length is negative or not a constant
      int[] tile = Simt.sharedInts(20_000); => limit of 49152 bytes; use dynamic shared memory
      int[] a = Simt.sharedInts(8192), b = Simt.sharedInts(4097); a[n] = b[n]; => shared arrays of 49156 bytes in all
      Simt.atomicAdd(new int[1], 0, 1); => on a local array
      Simt.printf("%f", n); => an argument that does not fit %f
      Simt.printf("%d %d", n); => no argument for %d
      """
          .lines()
          .toList();

  private static final String OTHERS =
      """
      static int counter;
      static final int[] PRIMES = {2, 3};
      static native int foreign(int n);
      static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
      static void recursive(int n, int[] out) { out[0] = factorial(n); }
      static void named(String name) {}
      static void matrix(float[][] rows) {}
      void instance() {}
      static void twice(int a) {}
      static void twice(long a) {}
      """;

  private static Class<?> kernels;

  static IntStream cases() {
    return IntStream.range(0, CASES.size());
  }

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    String methods =
        cases()
            .mapToObj(i -> "static void k%d(int n, int[] out) { %s }\n".formatted(i, part(i, 0)))
            .collect(Collectors.joining());
    kernels = Javac.compile(folder, methods + OTHERS, "-g");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aConstructIsRefusedWhereItStands(int i) {
    assertThatExceptionOfType(InvalidInputException.class)
        .isThrownBy(() -> JavaKernel.compile(kernels, "k" + i, 90))
        .withMessageStartingWith("Kernels.java:%d: Kernels.k%d ", i + 1, i)
        .withMessageContaining(part(i, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          recursive | Kernels.factorial calls Kernels.factorial recursively
          named     | takes String name
          matrix    | takes float[][] rows
          instance  | make it static void
          factorial | make it static void
          twice     | name one of twice(int) and twice(long)
          recursiv  | did you mean
          """)
  void aMethodThatCannotBeAKernelSaysWhy(String method, String reason) {
    assertThatExceptionOfType(InvalidInputException.class)
        .isThrownBy(() -> JavaKernel.compile(kernels, method, 90))
        .withMessageContaining(reason);
  }

  private static String part(int index, int side) {
    return CASES.get(index).split(" => ", -1)[side];
  }
}
