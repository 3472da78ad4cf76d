package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import org.simt.bench.io.Snapshot;
import org.simt.bench.workload.spec.ProgramSpec;
import org.simt.bench.workload.spec.SourceFile;
import org.simt.bench.workload.spec.WorkloadFile;
import org.simt.bench.workload.spec.WorkloadReader;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.diagnostic.InvalidInputException;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that go to the compiler of a {@code .cu} file. */
final class CompilerOptions {
  @Option(names = "-G", description = "For a .cu file: compile for debugging, unoptimised.")
  boolean debug;

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  List<String> macros = new ArrayList<>();

  @Option(names = "-I", paramLabel = "DIR", description = "Look for headers there too.")
  List<String> headerFolders = new ArrayList<>();

  @Option(
      names = "--cuda-flag",
      paramLabel = "FLAG",
      parameterConsumer = AnyWord.class,
      description = "Any other flag of nvcc, as --cuda-flag=--use_fast_math.")
  List<String> others = new ArrayList<>();

  /** Takes even a flag that the command has too, such as {@code -G}. */
  static final class AnyWord implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      if (words.isEmpty()) {
        throw new ParameterException(command.commandLine(), "--cuda-flag needs a flag");
      }
      option.<List<String>>getValue().add(words.pop());
    }
  }

  SourceFile source(Path file) {
    return new SourceFile(file, flags());
  }

  /** Reads a workload, whose module or program gets these flags. */
  WorkloadFile workload(Path path) {
    WorkloadFile file = WorkloadReader.readAny(path, new Snapshot());
    if (flags().isEmpty()) {
      return file;
    }
    if (file instanceof ProgramSpec program) {
      return program.withFlags(flags());
    }
    WorkloadSpec workload = (WorkloadSpec) file;
    if (!(workload.module() instanceof SourceFile source)) {
      throw new InvalidInputException("-G, -D, -I and --cuda-flag go with a .cu file");
    }
    return workload.with(source.withFlags(flags()));
  }

  private List<String> flags() {
    List<String> flags = new ArrayList<>(debug ? List.of("-G") : List.of());
    macros.forEach(macro -> flags.add("-D" + macro));
    headerFolders.forEach(folder -> flags.add("-I" + folder));
    flags.addAll(others);
    return flags;
  }
}
