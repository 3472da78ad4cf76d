package org.simt.bench.exec.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.simt.bench.exec.CProgram;
import org.simt.bench.exec.channel.Library;

/** Whatever a program passes to any function, simt neither fails nor hangs. */
@Timeout(300)
class WildCallsTest {
  private static final int FIRST_ROUND = Integer.getInteger("wild.first", 0);
  private static final int ROUNDS = Integer.getInteger("wild.rounds", 20);
  private static final int CALLS_A_ROUND = 400;

  /** A wild function crashes the program, as on hardware, and a wild path could be any file. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          ".*(HostFunc|Callback|HostNode|UserObjectCreate|PotentialBlockSize|AddNode|(Graph|Exec)NodeSetParams|DotPrint).*");

  @Test
  void seededCallsOfEveryFunctionGetAnswers(@TempDir Path folder) throws IOException {
    List<Function> served =
        Functions.ALL.stream()
            .filter(each -> each.served() != null && each.stub().library() != Library.RUNTIME_12)
            .toList();
    StringBuilder c = new StringBuilder();
    served.forEach(each -> c.append("int ").append(each.stub().name()).append("();\n"));
    try (InputStream source = getClass().getResourceAsStream("wild-calls.c")) {
      c.append(new String(source.readAllBytes(), UTF_8));
    }
    c.append("static void call_any(void) { switch (below(" + served.size() + ")) {\n");
    for (int i = 0; i < served.size(); i++) {
      c.append("case " + i + ": " + callOf(served.get(i)) + " break;\n");
    }
    c.append("}}\nmain:\nrun_rounds(%s, %s, %s);".formatted(FIRST_ROUND, ROUNDS, CALLS_A_ROUND));

    CProgram.Run run = CProgram.of(folder, c.toString()).run(2);

    assertThat(run.out()).as("%s", run.notes()).isEmpty();
    assertThat(run.ending().status()).isZero();
    assertThat(run.profiles()).isNotEmpty();
  }

  private static String callOf(Function function) {
    if (LEFT_OUT.matcher(function.stub().name()).matches()) {
      return "";
    }
    return Stream.of(function.served().method().getParameterTypes())
        .skip(1)
        .map(WildCallsTest::argumentOf)
        .collect(joining(", ", function.stub().name() + "(", ");"));
  }

  private static String argumentOf(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "int" -> "integer()";
      case "long" -> "any()";
      case "Pointer" -> "pointer()";
      case "Location" -> "pair()";
      case "Dim3" -> "(word2){{pair(), integer()}}";
      case "Box" -> "(word3){{number(), number(), number()}}";
      case "Pitched" -> "(word4){{handle(MEMORY), number(), number(), number()}}";
      default -> "handle(" + type.getSimpleName() + ")";
    };
  }
}
