package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/** NVIDIA's assembler, as the judge of what is valid PTX. */
final class Ptxas {
  private Ptxas() {}

  /** Skips the test if there is no {@code ptxas}, even in CI: it is not free software. */
  static void assertAccepts(Path folder, String ptx) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("kernel.ptx"), ptx);
    Process ptxas;
    try {
      ptxas =
          new ProcessBuilder("ptxas", "-O0", "-arch=sm_90", "kernel.ptx")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      throw new TestAbortedException("ptxas is not installed", e);
    }
    String complaints = new String(ptxas.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(ptxas.waitFor()).as(complaints).isZero();
  }
}
