package org.simt.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.bench.io.text.Crashes;
import org.simt.diagnostic.SimtException;

/** What the host runs out of is said, and is no defect of simt's. */
class HostFailuresTest {
  private static final String CHATTY =
      """
      .version 8.0
      .target sm_90
      .address_size 64
      .extern .func (.param .b32 status) vprintf(.param .b64 format, .param .b64 values);
      .global .b8 text[3] = {65, 10, 0};
      .entry chat() {
        .reg .b64 %a;
        .param .b64 format; .param .b64 values; .param .b32 status;
      again:
        cvta.global.u64 %a, text;
        st.param.b64 [format], %a; st.param.b64 [values], 0;
        call (status), vprintf, (format, values);
        bra again;
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--version",
        "run --help",
        "gpus",
        "run @ --json",
        "run @/chatty.ptx --grid 1 --block 1",
        "run @/chatty.ptx --grid 1 --block 1 --functional",
        "occupancy @",
        "compare @ --scheduler gto --gpu tiny",
        "validate @",
        "sweep @/sweep.yaml --out @/out"
      })
  void aResultThatCannotBePrintedEndsTheCommand(String line, @TempDir Path folder) {
    Sample.copyTo(folder).write("chatty.ptx", CHATTY);
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    StringWriter err = new StringWriter();
    String[] words =
        Stream.of(line.split(" "))
            .map(word -> word.replace("@", folder.toString()))
            .toArray(String[]::new);

    int status =
        Main.run(
            words, new PrintWriter(new StandardOutput(full), false, UTF_8), new PrintWriter(err));

    assertThat(status).as(err.toString()).isEqualTo(2);
    assertThat(err.toString())
        .containsOnlyOnce("simt: standard output cannot be written: No space left on device");
  }

  @Test
  void aFullHeapIsOneHoweverItIsWrapped() {
    OutOfMemoryError full = new OutOfMemoryError("Java heap space");
    List<Throwable> wrapped =
        List.of(
            new IllegalArgumentException("Self-suppression not permitted", full),
            new SimtException("the policy failed", new ExecutionException(full)),
            new NoClassDefFoundError()
                .initCause(new ExceptionInInitializerError("Exception " + full)));

    assertThat(wrapped)
        .allMatch(Crashes::isOutOfMemory)
        .map(Crashes::describe)
        .allMatch(text -> text.contains("-Xmx"));
  }
}
