package org.simt.execute.isa.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.compiler.CompileOptions;
import org.simt.compiler.KernelCompiler;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.DeviceMemory;
import org.simt.source.java.Ptxas;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.PtxParser;

/** simt takes and refuses what {@code ptxas} does. The cases are in {@code legality.txt}. */
class LegalityTest {
  private static final String MODULE =
      """
      .version %s
      .target %s
      %s
      .entry k(.param .u64 a) %s {
      .reg .b32 r; .reg .u32 u; .reg .f32 f; .reg .b16 h; .reg .b64 d; .reg .pred p;
      %s
      ret;
      }
      """;

  record Case(String text) {
    String ptx() {
      String[] parts = text.split(" => ", -1)[0].split(" :: ", -1);
      String[] header = (parts.length > 1 ? parts[0] : "9.0 sm_90").split(" ", 2);
      return MODULE.formatted(
          header[0],
          header[1],
          parts.length > 2 ? parts[1] : "",
          parts.length > 3 ? parts[2] : "",
          parts[parts.length - 1]);
    }

    /** Part of the refusal; empty for legal PTX. */
    String cause() {
      return text.contains(" => ") ? text.split(" => ", -1)[1] : "";
    }
  }

  static List<Case> cases() throws IOException {
    try (InputStream in = requireNonNull(LegalityTest.class.getResourceAsStream("legality.txt"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("//"))
          .map(Case::new)
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void legalPtxCompilesAndTheRestIsRefusedWithItsPlaceAndCause(Case sample) {
    String refusal = refusalOf(sample.ptx());
    assertThat(refusal)
        .contains(sample.cause())
        .matches(sample.cause().isEmpty() ? "" : "k.ptx:\\d.*");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void ptxasAgrees(Case sample, @TempDir Path folder) throws IOException, InterruptedException {
    String complaints = Ptxas.complaints(folder, sample.ptx());
    assertThat(complaints.isEmpty()).as(complaints).isEqualTo(sample.cause().isEmpty());
  }

  private static String refusalOf(String ptx) {
    try {
      LinkedModule module =
          LinkedModule.link(PtxParser.parse("k.ptx", ptx), new DeviceMemory(1 << 20));
      KernelCompiler.compile(module, module.kernel("k"), CompileOptions.DEFAULT);
      return "";
    } catch (InvalidInputException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
