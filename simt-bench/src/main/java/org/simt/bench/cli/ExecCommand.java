package org.simt.bench.cli;

import java.util.ArrayList;
import java.util.List;
import org.simt.bench.exec.Execution;
import org.simt.bench.exec.cuda.LaunchWatcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code simt exec}. */
@Command(description = "Run a whole CUDA program, and profile its kernels.")
final class ExecCommand extends Subcommand {
  @Parameters(
      paramLabel = "PROGRAM",
      arity = "1..*",
      description = "The program and its arguments.")
  List<String> command = new ArrayList<>();

  @Mixin GpuOptions gpuOptions = new GpuOptions();
  @Mixin ThreadOptions threads = new ThreadOptions();

  @Override
  int run(Console console) {
    LaunchWatcher timed =
        launch ->
            new LaunchWatcher.Watch(launch.shape(), launch.options(), () -> {}, profile -> {});
    return new Execution(
            gpuOptions.config(), 1, threads.count(), timed, line -> console.note("simt: " + line))
        .run(new ProcessBuilder(command).inheritIO())
        .status();
  }
}
