package org.simt.bench.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.Gpu;
import org.simt.bench.io.Sha256;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.data.ElementType;
import org.simt.bench.workload.data.Npy;
import org.simt.config.GpuConfig;

/** Only a file that may well be raw elements is taken for them. */
class DataFilesTest {
  private static final String NUMBERS = "100\n101\n102\n103\n";
  private static final String PROSE = "It was the best of times, twice\n";

  private Sample sample;

  @BeforeEach
  void copy(@TempDir Path folder) {
    sample = Sample.copyTo(folder);
  }

  static Stream<Arguments> otherFormats() throws IOException {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    new GZIPOutputStream(gzip).close();
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("x.npy"));
    }
    return Stream.of(
        Arguments.of("x.csv", "s32", NUMBERS.getBytes(UTF_8)),
        Arguments.of("x.CSV", "u8", "yes,no".getBytes(UTF_8)),
        Arguments.of("x.txt", "u8", NUMBERS.getBytes(UTF_8)),
        Arguments.of("x.txt", "s32", "1234".getBytes(UTF_8)),
        Arguments.of("x.dat", "f32", "# x\r\n1.5e+00\t-2\r\n.25".getBytes(UTF_8)),
        Arguments.of("x.bin", "s32", "größen;\n1,5;2,5\n".getBytes(ISO_8859_1)),
        Arguments.of("x", "s16", NUMBERS.getBytes(UTF_16)),
        Arguments.of("x", "u8", "[1, 2]".getBytes(UTF_8)),
        Arguments.of("x.dat", "u32", PROSE.getBytes(UTF_8)),
        Arguments.of("x.bin", "u8", gzip.toByteArray()),
        Arguments.of("x.npz", "u8", zip.toByteArray()),
        Arguments.of("x", "u8", zip.toByteArray()),
        Arguments.of("x.bin", "u8", "8\0\0\0\0\0\0\0{\"w.0\":{\"dtype\":".getBytes(UTF_8)),
        Arguments.of("x.raw", "u8", "P5\n1 1\n255\n\0".getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("otherFormats")
  void anotherFormatIsRefusedUnlessItIsCalledRaw(String name, String type, byte[] bytes)
      throws IOException {
    Files.write(sample.file(name), bytes);
    Path workload = fill("type: " + type + ", file: " + name);

    assertThat(Terminal.run("run", workload).refusal())
        .contains("workload.yaml:13", name + ": is ", "numpy.save", "raw: true");
    assertThat(buffer(sample.edit("workload.yaml", "raw: {", "raw: {raw: true, ")))
        .isEqualTo(bytes);
  }

  static Stream<Arguments> rawFiles() {
    byte[] noise = new byte[3 << 20];
    new Random(1).nextBytes(noise);
    return Stream.of(
        Arguments.of("x.dat", "f64", noise),
        Arguments.of("x", "s32", new byte[] {'1', 0, 0, 0, '\n', 0, 0, 0}),
        // 3 and 8827, which start as a safetensors file does
        Arguments.of("x", "s64", "\3\0\0\0\0\0\0\0{\"\0\0\0\0\0\0".getBytes(UTF_8)),
        Arguments.of("x.mat", "f32", "q=\n?".repeat(64).getBytes(UTF_8)), // 0.54
        Arguments.of("x.raw", "u8", "2".repeat(64).getBytes(UTF_8)), // a grey picture
        Arguments.of("x.txt", "u8", PROSE.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("rawFiles")
  void rawElementsArriveAsTheyAre(String name, String type, byte[] bytes) throws IOException {
    Files.write(sample.file(name), bytes);

    assertThat(buffer(fill("type: " + type + ", file: " + name))).isEqualTo(bytes);
  }

  @Test
  void aNumPyFileIsOneUnderAnyName() throws IOException {
    byte[] elements = buffer(fill("file: saved.npy"));
    Files.copy(sample.file("saved.npy"), sample.file("saved.bin"));

    assertThat(
            buffer(sample.edit("workload.yaml", "saved.npy}\nsym", "saved.bin, type: s32}\nsym")))
        .isEqualTo(elements);
  }

  @Test
  void aResultHashesTheInputThatItsOutputThenReplaced() throws IOException {
    Path input = Files.write(sample.file("y.npy"), Npy.header(ElementType.U8, 2 << 20));
    Files.write(input, new byte[2 << 20], StandardOpenOption.APPEND);
    String read = Sha256.of(Files.readAllBytes(input));

    Terminal run =
        Terminal.run(
            "run",
            fill("file: y.npy"),
            "--save",
            sample.folder(),
            "--json",
            "--report",
            sample.file("report.html"));

    assertThat(Sha256.of(Files.readAllBytes(input))).isNotEqualTo(read);
    assertThat(run.succeeded().json().at("/inputs/3/sha256").asText()).isEqualTo(read);
    assertThat(sample.file("report.html")).isNotEmptyFile();
  }

  private Path fill(String keys) {
    return sample.edit("workload.yaml", "type: u16, count: 2, file: raw.bin", keys);
  }

  private static byte[] buffer(Path workload) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      return Workload.load(workload).run(gpu).buffer("raw").toArray();
    }
  }
}
