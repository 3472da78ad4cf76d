package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.profile.Profile;

/** A kernel is the same however a build has written its class file. */
final class ClassFilesTest {
  private static final String SOURCE =
      """
      static int next(int n) { return n % 2 == 0 ? n / 2 : 3 * n + 1; }
      static void collatz(int[] steps) {
        int t = Simt.threadIdX();
        boolean small = t < 3;
        assert t < steps.length;
        for (int n = t + 1; n != 1 && !(small && n > 9); n = next(n)) steps[t]++;
        for (int i = 0; i < 2; i++) switch (t) { case 0: steps[t]--; case 7: continue; default: }
      }
      """;
  private static final int[] STEPS = {-2, 1, 1, 2, 5, 8, 16, 3};
  private static final int MAJOR_VERSION_BYTE = 7;

  @TempDir private Path folder;

  @Test
  void coverageProbesChangeNeitherResultsNorCounts() throws IOException {
    Profile plain = run(Javac.compile(folder, SOURCE));
    Instrumenter jacoco = new Instrumenter(new OfflineInstrumentationAccessGenerator());
    Files.write(classFile(), jacoco.instrument(Files.readAllBytes(classFile()), "Kernels"));
    Profile covered = run(Javac.load(folder));
    assertThat(covered.metrics()).isEqualTo(plain.metrics());
    assertThat(covered.branches()).isEqualTo(plain.branches());
  }

  @Test
  void debugInformationIsNotNeeded() throws IOException {
    run(Javac.compile(folder, SOURCE, "-g:none"));
  }

  /** The class is loaded first, as this JVM may be too old for the file. */
  @ParameterizedTest
  @ValueSource(ints = {17, 21, 25})
  void classFilesOfNewerJdksAreRead(int release) throws IOException {
    Class<?> kernels = Javac.compile(folder, SOURCE);
    markAs(release);
    run(kernels);
  }

  @Test
  void aClassFileFromTheFutureIsRefusedWithARemedy() throws IOException {
    Class<?> kernels = Javac.compile(folder, SOURCE);
    markAs(80);
    assertThatExceptionOfType(InvalidInputException.class)
        .isThrownBy(() -> run(kernels))
        .withMessageContaining("--release 25");
  }

  private void markAs(int release) throws IOException {
    byte[] bytes = Files.readAllBytes(classFile());
    bytes[MAJOR_VERSION_BYTE] = (byte) (44 + release);
    Files.write(classFile(), bytes);
  }

  private Path classFile() {
    return folder.resolve("Kernels.class");
  }

  private static Profile run(Class<?> kernels) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts steps = gpu.ints(STEPS.length);
      Profile profile = gpu.compile(kernels, "collatz").grid(1).block(STEPS.length).launch(steps);
      assertThat(steps.toArray()).isEqualTo(STEPS);
      return profile;
    }
  }
}
