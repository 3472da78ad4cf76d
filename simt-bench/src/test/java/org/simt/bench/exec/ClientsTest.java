package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other libraries ask of the driver. The real clients run in {@code .ci/exec}. */
@Timeout(120)
class ClientsTest {
  private static final String PYTHON = "/usr/bin/python3";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0x4e8b462151f9cff8, 1", "0x41cce63ad35191da, 0"})
  void aStaticRuntimeIsAProblemButACompilerThatAsksForATableIsNot(String id, int problems)
      throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int cuGetExportTable(void *table, void *id);
                unsigned long table, id[2] = {%s};
                SHOW(cuGetExportTable(&table, id));
                """
                    .formatted(id))
            .run();

    assertThat(run.out()).isEqualTo("801");
    assertThat(run.ending().problems()).hasSize(problems);
  }

  @Test
  void pythonAdaptsAClientAndStillRunsTheUsersSitecustomize() throws IOException {
    assumeTrue(Files.exists(Path.of("/usr/bin/cc")) && Files.exists(Path.of(PYTHON)));
    Files.writeString(folder.resolve("sitecustomize.py"), "print('mine', end=' ')");
    Files.writeString(
        Files.createDirectory(folder.resolve("pycuda")).resolve("compiler.py"),
        "def compile_plain(source, options, keep, nvcc, cache_dir, target): return target");
    Files.writeString(
        folder.resolve("main.py"),
        """
        from pycuda.compiler import compile_plain
        print(*(compile_plain("", [], False, "nvcc", None, kind) for kind in ("cubin", "ptx")))
        """);

    CProgram.Run run =
        CProgram.run(folder, 1, "sh", "-c", "PYTHONPATH=$PYTHONPATH:. " + PYTHON + " main.py");

    assertThat(run.out()).isEqualTo("mine fatbin ptx");
  }
}
