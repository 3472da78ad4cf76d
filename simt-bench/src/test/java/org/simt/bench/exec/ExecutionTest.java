package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.diagnostic.InvalidInputException;

/** The program as a process: its channel, its status and its end. */
@Timeout(120)
class ExecutionTest {
  @TempDir Path folder;

  @Test
  void theSocketIsTheUsersAloneAndGoesWithTheRun() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                char *path = strdup(getenv("SIMT_SOCKET"));
                struct stat found;
                *strrchr(path, '/') = 0;
                stat(path, &found);
                printf("%o %s", found.st_mode & 0777, path);
                return 42;
                """)
            .run();

    assertThat(run.out()).startsWith("700 /");
    assertThat(Path.of(run.out().substring(4))).doesNotExist();
    assertThat(run.ending().status()).isEqualTo(42);
    assertThat(run.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"die, 137, 1", "quit, 5, 0"})
  void aProgramThatEndsDuringAnEndlessKernelEndsTheRun(String how, int status, int notes)
      throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                void quit(int unused) { exit(5); }
                void die(int unused) { kill(getpid(), SIGKILL); }
                main:
                launch("digit", NULL, words(), 1, 2000000000);
                signal(SIGALRM, %s);
                ualarm(200000, 0);
                cudaDeviceSynchronize();
                """
                    .formatted(how))
            .run();

    assertThat(run.ending().status()).isEqualTo(status);
    assertThat(run.notes()).hasSize(notes);
  }

  @Test
  void aProgramThatIsMissingIsNamed() {
    assumeTrue(Files.exists(Path.of("/usr/bin/cc")));

    assertThatThrownBy(() -> CProgram.run(folder, 1, "./absent"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage("./absent: cannot be run: No such file or directory");
  }

  @Test
  void eachProcessOfAScriptGetsAMachine() throws IOException {
    CProgram.of(folder, "int *x = words(); launch(\"digit\", NULL, x, 8, 0); SHOW(fetch(x));");

    CProgram.Run run = CProgram.run(folder, 1, "sh", "-c", "./program & ./program; wait");

    assertThat(run.out()).isEqualTo("8 8");
    assertThat(run.profiles()).hasSize(2);
  }
}
