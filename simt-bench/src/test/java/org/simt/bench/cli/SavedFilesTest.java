package org.simt.bench.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as people save or type it gives the result of a clean one. */
class SavedFilesTest {
  private static final String[] TEXTS = {"workload.yaml", "gpu.yaml", "kernels.ptx"};

  private Sample sample;
  private String clean;

  @BeforeEach
  void runClean(@TempDir Path folder) throws IOException {
    sample = Sample.copyTo(folder.resolve("my work (1)"));
    clean = result();
  }

  private String result() throws IOException {
    Files.deleteIfExists(sample.file("y.npy"));
    Path gpu = sample.file("gpu.yaml");
    return Terminal.run("run", sample.folder(), "--gpu", gpu, "--save", sample.folder())
            .succeeded()
            .out()
        + Files.readString(sample.file("y.npy"), ISO_8859_1);
  }

  @Test
  void withAByteOrderMarkCrlfAndAccentsInComments() throws IOException {
    for (String name : TEXTS) {
      String comment = name.endsWith(".ptx") ? "// " : "# ";
      sample.write(
          name, "\ufeff" + (comment + "größe 大小\n" + sample.read(name)).replace("\n", "\r\n"));
    }
    assertThat(result()).isEqualTo(clean);
  }

  @Test
  void asPowerShellWritesYaml() throws IOException {
    Files.writeString(
        sample.file("workload.yaml"), "\ufeff" + sample.read("workload.yaml"), UTF_16LE);
    assertThat(result()).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          workload.yaml | type: f32          | Type: F32
          workload.yaml | {ptr: x}           | {PTR: x}
          workload.yaml | block: [32]        | block: 32
          workload.yaml | Bytes: 1024        | Bytes: 0x400
          workload.yaml | Bytes: 1024        | Bytes: 1_024
          workload.yaml | [64, 2.0,          | [6.4e1, 2,
          workload.yaml | constant: 0.5      | constant: 5e-1
          workload.yaml | setup: true        | SETUP: Yes
          workload.yaml | y: {}              | y:
          gpu.yaml      | extends: tiny      | Extends: TINY
          gpu.yaml      | sm.count: 4        | SM.Count: 0x4
          gpu.yaml      | clockMhz: 1500     | clockMhz: 1.5e3
          gpu.yaml      | swl:warps          | SWL:warps
          gpu.yaml      | : stack            | : Stack
          """)
  void inAnotherSpelling(String file, String old, String replacement) throws IOException {
    sample.edit(file, old, replacement);
    assertThat(result()).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
  void inAnyLocale(String language) throws IOException {
    sample.edit("workload.yaml", "iota", "IOTA");
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    try {
      assertThat(result()).isEqualTo(clean);
    } finally {
      Locale.setDefault(usual);
    }
  }
}
