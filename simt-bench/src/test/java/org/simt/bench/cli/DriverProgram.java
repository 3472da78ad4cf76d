package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.simt.bench.io.WholeFile;

/** A small C program on the driver API, built once. Its arguments say what it does. */
public final class DriverProgram {
  private static final Path SOURCES = Path.of("src/test/resources/driver-program").toAbsolutePath();
  private static final Path BUILT = Path.of("target/driver-program").toAbsolutePath();
  private static boolean built;

  private DriverProgram() {}

  /** The executable. The test is skipped where there is no {@code cc}. */
  public static synchronized Path path() {
    assumeTrue(System.getProperty("os.name").equals("Linux") && isOnPath("cc"));
    if (!built) {
      WholeFile.prepare(BUILT);
      String kernels = "-DKERNELS=\"" + SOURCES.resolve("kernels.ptx") + "\"";
      Terminal cc =
          Terminal.run(
              "exec",
              "--",
              "cc",
              "-Wall",
              "-Wextra",
              "-Werror",
              kernels,
              SOURCES.resolve("main.c"),
              "-lcuda",
              "-o",
              BUILT);
      assertThat(cc.succeeded().err()).as("a build prints nothing").isEmpty();
      built = true;
    }
    return BUILT;
  }

  /** Runs {@code simt exec} on the tiny GPU. */
  public static Terminal exec(String words, Object... options) {
    List<Object> all = new ArrayList<>(List.of("exec", "--gpu", "tiny"));
    all.addAll(List.of(options));
    all.addAll(List.of("--", path()));
    all.addAll(List.of(words.split(" ")));
    return Terminal.run(all.toArray());
  }

  /** Writes a {@code program.yaml} that runs it, with more keys, and returns its folder. */
  public static Path folder(Path folder, String keys) {
    WholeFile.write(folder.resolve("program.yaml"), "command: '" + path() + "'\n" + keys + "\n");
    return folder;
  }

  private static boolean isOnPath(String name) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .anyMatch(folder -> new File(folder, name).canExecute());
  }

  static JsonNode read(Path file) throws IOException {
    return new Terminal(0, Files.readString(file), "").json();
  }

  /** One key of each launch of a result. */
  static List<String> each(JsonNode result, String key) {
    return result.get("launches").valueStream().map(launch -> launch.get(key).asText()).toList();
  }
}
