package org.simt.bench.workload.spec;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.spec.ProgramSpec.Code;
import org.simt.bench.workload.spec.ProgramSpec.Command;
import org.simt.bench.workload.spec.ProgramSpec.Sources;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Driver;

/** Reads a program's file, or its command line. */
public final class ProgramReader {
  private static final int HIGHEST_STATUS = 255;

  private ProgramReader() {}

  /** A command that runs in the working folder. One that cannot be started is refused. */
  public static ProgramSpec ofCommand(List<String> words, LaunchChoice choice, int gpus) {
    Path folder = Path.of("");
    Command command = command(words, folder);
    return new ProgramSpec(
        command.executable(),
        "",
        folder,
        command,
        List.of(),
        Optional.empty(),
        0,
        filesNamedBy(words.subList(1, words.size()), folder).map(folder::resolve).toList(),
        choice,
        gpus,
        new Snapshot());
  }

  /** Whether a file describes a program: by its keys, and failing those by its name. */
  static boolean isProgram(Path file, YamlValue root) {
    List<String> keys =
        root.isMapping()
            ? root.entries().stream().map(entry -> entry.name().toLowerCase(Locale.ROOT)).toList()
            : List.of();
    return !keys.contains("module")
        && (keys.contains("sources")
            || keys.contains("command")
            || WorkloadSpec.isCalled(file, ProgramSpec.FILE_NAME));
  }

  static ProgramSpec read(Path file, YamlValue root, Snapshot snapshot) {
    Path folder = file.resolveSibling("");
    YamlFields fields =
        root.fields(
            YamlFields.FORMAT_VERSION,
            "description",
            "sources",
            "flags",
            "command",
            "args",
            "stdin",
            "inputs",
            "status",
            "kernels",
            "launches",
            "gpus");
    if (fields.has("sources") == fields.has("command")) {
      throw root.error(
          "a program needs either 'sources', for nvcc to build, or 'command', which is ready to run");
    }
    return new ProgramSpec(
        file,
        fields.optional("description").map(YamlValue::text).orElse("").strip(),
        folder,
        code(fields, folder, snapshot),
        words(fields.items("args")),
        fields.optional("stdin").map(name -> WorkloadReader.existing(name, folder, snapshot)),
        fields.optional("status").map(status -> (int) status.whole(0, HIGHEST_STATUS)).orElse(0),
        inputs(file, fields, snapshot),
        choice(fields),
        fields.optional("gpus").map(count -> (int) count.whole(1, Driver.MOST_GPUS)).orElse(1),
        snapshot);
  }

  private static Code code(YamlFields fields, Path folder, Snapshot snapshot) {
    if (fields.has("sources")) {
      List<YamlValue> files = fields.required("sources").someItems();
      files.forEach(name -> WorkloadReader.existing(name, folder, snapshot));
      return new Sources(words(files), words(fields.items("flags")));
    }
    if (!fields.items("flags").isEmpty()) {
      throw fields
          .required("flags")
          .error("'flags' are for nvcc, and go with 'sources'; the program's own are 'args'");
    }
    YamlValue command = fields.required("command");
    List<String> words = words(command.someItems());
    return command.explain(() -> command(words, folder));
  }

  private static List<Path> inputs(Path file, YamlFields fields, Snapshot snapshot) {
    Path folder = file.resolveSibling("");
    if (fields.has("inputs")) {
      return fields.items("inputs").stream()
          .map(name -> WorkloadReader.existing(name, folder, snapshot))
          .toList();
    }
    List<String> words =
        words(
            Stream.concat(fields.items("command").stream().skip(1), fields.items("args").stream())
                .toList());
    // Once for all of a sweep's tasks, since an earlier one may have written such a file.
    String names =
        snapshot.product(
            "the inputs of " + file,
            () -> filesNamedBy(words, folder).collect(Collectors.joining("\0")));
    return names.isEmpty() ? List.of() : Stream.of(names.split("\0")).map(folder::resolve).toList();
  }

  private static LaunchChoice choice(YamlFields fields) {
    LaunchChoice choice = LaunchChoice.ALL;
    for (YamlValue regex : fields.optional("kernels").stream().toList()) {
      choice = choice.withKernels(regex.text(), regex.place());
    }
    for (YamlValue range : fields.optional("launches").stream().toList()) {
      choice = choice.withLaunches(range.text(), range.place());
    }
    return choice;
  }

  private static List<String> words(List<YamlValue> items) {
    for (YamlValue item : items) {
      if (item.text().contains("\0")) {
        throw item.error("a word of a command cannot hold the character NUL");
      }
    }
    return items.stream().map(YamlValue::text).toList();
  }

  /** Each word that names a file, by itself or as in {@code --graph=FILE}. */
  private static Stream<String> filesNamedBy(List<String> words, Path folder) {
    return words.stream()
        .flatMap(word -> Stream.of(word, word.substring(word.indexOf('=') + 1)))
        .distinct()
        .filter(name -> fileIn(folder, name).isFile() && fileIn(folder, name).canRead());
  }

  /** Finds the program as a shell does: in the folder if its name has a slash, else on the PATH. */
  private static Command command(List<String> words, Path folder) {
    if (words.isEmpty()) {
      throw new InvalidInputException("the command is empty; name a program");
    }
    String name = words.get(0);
    File here = fileIn(folder, name);
    if (name.contains("/")) {
      if (!here.isFile()) {
        throw new InvalidInputException(
            name + (here.isDirectory() ? ": is a folder, not a program" : ": no such program"));
      }
      if (!here.canExecute()) {
        throw new InvalidInputException(
            name + ": is not executable; build it, name its interpreter, or `chmod +x` it");
      }
      return new Command(words, here.toPath());
    }
    String remedy =
        here.isFile()
            ? "; for the one in this folder, write ./" + name
            : name.contains(" ") ? "; give each word by itself" : "";
    return Stream.of(
            Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
        .map(entry -> new File(fileIn(folder, entry), name))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst()
        .map(file -> new Command(words, file.toPath()))
        .orElseThrow(
            () -> new InvalidInputException(name + ": no such program on the PATH" + remedy));
  }

  /** Not a {@code Path}, which refuses a word that this locale cannot spell. */
  private static File fileIn(Path folder, String name) {
    return name.startsWith("/") ? new File(name) : new File(folder.toAbsolutePath().toFile(), name);
  }
}
