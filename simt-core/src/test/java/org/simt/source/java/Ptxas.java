package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/** NVIDIA's assembler, as the judge of what is valid PTX. */
public final class Ptxas {
  private Ptxas() {}

  static void assertAccepts(Path folder, String ptx) throws IOException, InterruptedException {
    assertThat(complaints(folder, ptx)).isEmpty();
  }

  /**
   * Why it refuses a module, or nothing. Skips the test if there is no {@code ptxas}, even in CI:
   * it is not free software.
   */
  public static String complaints(Path folder, String ptx)
      throws IOException, InterruptedException {
    String architecture = ptx.contains("sm_90a") ? "-arch=sm_90a" : "-arch=sm_90";
    Files.writeString(folder.resolve("kernel.ptx"), ptx);
    Process ptxas;
    try {
      ptxas =
          new ProcessBuilder("ptxas", "-O0", architecture, "kernel.ptx")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      throw new TestAbortedException("ptxas is not installed", e);
    }
    String complaints = new String(ptxas.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return ptxas.waitFor() == 0 ? "" : "refused: " + complaints;
  }
}
