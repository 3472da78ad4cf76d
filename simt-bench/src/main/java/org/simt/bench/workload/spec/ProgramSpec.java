package org.simt.bench.workload.spec;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.simt.bench.io.Snapshot;
import org.simt.diagnostic.InvalidInputException;

/**
 * A CUDA program, and how to run it.
 *
 * @param folder where it is built and run
 * @param code what starts it
 * @param stdin the file that is its standard input
 * @param status what it must exit with
 * @param inputs the other files and folders that it reads
 */
public record ProgramSpec(
    Path file,
    String description,
    Path folder,
    Code code,
    List<String> args,
    Optional<Path> stdin,
    int status,
    List<Path> inputs,
    LaunchChoice choice,
    int gpus,
    Snapshot snapshot)
    implements WorkloadFile {
  /** The name of a program's file that is found by its folder. */
  public static final String FILE_NAME = "program.yaml";

  /** Where the program comes from. */
  public sealed interface Code {}

  /** Files for nvcc to build, named from the folder, and its flags. */
  public record Sources(List<String> files, List<String> flags) implements Code {}

  /**
   * A program that is ready to run.
   *
   * @param words as the user wrote them
   * @param executable the file that the first word names
   */
  public record Command(List<String> words, Path executable) implements Code {}

  @Override
  public List<Path> inputFiles() {
    List<String> sources = code instanceof Sources built ? built.files() : List.of();
    return Stream.of(
            Stream.of(file), sources.stream().map(folder::resolve), filesReadByTheRun().stream())
        .flatMap(files -> files)
        .distinct()
        .toList();
  }

  /** Those of the {@link #inputFiles} that each run reads anew. */
  public List<Path> filesReadByTheRun() {
    Path executable = code instanceof Command command ? command.executable() : null;
    return Stream.of(Stream.ofNullable(executable), stdin.stream(), inputs.stream())
        .flatMap(files -> files)
        .toList();
  }

  /** The program's words, with its name for one that is yet to be built. */
  public List<String> commandLine() {
    List<String> start = code instanceof Command command ? command.words() : List.of(name());
    return Stream.concat(start.stream(), args.stream()).toList();
  }

  /** The flags of its build, if it has one. */
  public List<String> compilerFlags() {
    return code instanceof Sources sources ? sources.flags() : List.of();
  }

  /** This program, built with more flags. */
  public ProgramSpec withFlags(List<String> more) {
    if (!(code instanceof Sources sources)) {
      throw new InvalidInputException(file + ": has no 'sources', so it takes no compiler flags");
    }
    Code flagged =
        new Sources(
            sources.files(), Stream.concat(sources.flags().stream(), more.stream()).toList());
    return new ProgramSpec(
        file, description, folder, flagged, args, stdin, status, inputs, choice, gpus, snapshot);
  }
}
