package org.simt.bench.workload.spec;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import org.simt.bench.io.ClassPath;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlReader;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.diagnostic.InvalidInputException;

/** Reads a workload file, and refuses all that can be seen to be wrong without its module. */
public final class WorkloadReader {
  private WorkloadReader() {}

  /** Reads a workload that lists its launches. */
  public static WorkloadSpec read(Path fileOrFolder) {
    return withLaunches(readAny(fileOrFolder, new Snapshot()));
  }

  /** Refuses a program, for a command that must know the launches beforehand. */
  public static WorkloadSpec withLaunches(WorkloadFile workload) {
    if (workload instanceof WorkloadSpec listed) {
      return listed;
    }
    throw new InvalidInputException(
        workload.file()
            + ": is a program, and this needs a workload that lists its launches;"
            + " `simt exec --capture` saves a launch as one");
  }

  /**
   * Reads a file of either kind, or the one in a folder, with every file as the snapshot has it.
   */
  public static WorkloadFile readAny(Path fileOrFolder, Snapshot snapshot) {
    Path file =
        Files.isDirectory(fileOrFolder) ? WorkloadSearch.fileIn(fileOrFolder) : fileOrFolder;
    YamlValue root = YamlReader.read(file, snapshot);
    return ProgramReader.isProgram(file, root)
        ? ProgramReader.read(file, root, snapshot)
        : read(file, root, snapshot);
  }

  private static WorkloadSpec read(Path file, YamlValue root, Snapshot snapshot) {
    Path folder = file.resolveSibling("");
    YamlFields fields =
        root.fields(
            YamlFields.FORMAT_VERSION,
            "description",
            "module",
            "buffers",
            "symbols",
            "tensorMaps",
            "textures",
            "surfaces",
            "launches",
            "outputs",
            "fault");
    List<BufferSpec> buffers = buffers(fields.entries("buffers"), folder, snapshot);
    Set<String> names = new LinkedHashSet<>();
    buffers.forEach(buffer -> names.add(buffer.name()));
    List<ViewSpec> views = views(fields, buffers);
    return new WorkloadSpec(
        file,
        fields.optional("description").map(YamlValue::text).orElse("").strip(),
        module(fields.required("module"), folder, snapshot),
        buffers,
        buffers(fields.entries("symbols"), folder, snapshot),
        views,
        launches(fields.required("launches"), names, views),
        fields.entries("outputs").stream().map(entry -> output(entry, names)).toList(),
        fields.optional("fault"),
        snapshot);
  }

  private static ModuleSpec module(YamlValue value, Path folder, Snapshot snapshot) {
    if (!value.isMapping()) {
      return new SourceFile(existing(value, folder, snapshot), List.of(), value.place(), snapshot);
    }
    YamlFields fields = value.fields("class", "classPath");
    List<Path> classPath =
        fields.items("classPath").stream().map(entry -> existing(entry, folder, snapshot)).toList();
    ClassLoader loader = value.explain(() -> new ClassPath(classPath, snapshot));
    return new ModuleSpec.JavaClass(
        fields.required("class").text(), classPath, loader, value.place());
  }

  static Path existing(YamlValue value, Path folder, Snapshot snapshot) {
    Path path = value.path(folder);
    if (!snapshot.has(path) && !Files.exists(path)) {
      throw value.error(path + " does not exist; paths are relative to the workload file");
    }
    return path;
  }

  private static List<BufferSpec> buffers(
      List<YamlValue.Entry> entries, Path folder, Snapshot snapshot) {
    return entries.stream()
        .map(entry -> BufferReader.read(entry.name(), entry.value(), folder, snapshot))
        .toList();
  }

  private static List<ViewSpec> views(YamlFields fields, List<BufferSpec> buffers) {
    Map<String, BufferSpec> byName = new LinkedHashMap<>();
    buffers.forEach(buffer -> byName.put(buffer.name(), buffer));
    List<ViewSpec> views = new ArrayList<>();
    fields.entries("tensorMaps").forEach(entry -> views.add(new TensorMapSpec(entry, byName)));
    fields.entries("textures").forEach(entry -> views.add(new TextureSpec(entry, byName)));
    fields.entries("surfaces").forEach(entry -> views.add(SurfaceSpec.read(entry, byName)));
    Set<String> taken = new HashSet<>(byName.keySet());
    for (ViewSpec view : views) {
      if (!taken.add(view.name())) {
        throw view.place()
            .error("'" + view.name() + "' already names a buffer or a view of one; rename one");
      }
    }
    return List.copyOf(views);
  }

  private static List<LaunchSpec> launches(
      YamlValue list, Collection<String> buffers, List<ViewSpec> views) {
    List<LaunchSpec> launches = new ArrayList<>();
    Set<String> labels = new LinkedHashSet<>();
    for (YamlValue item : list.someItems()) {
      LaunchSpec launch = launch(item, buffers, views, labels);
      launches.add(launch);
      labels.add(launch.label());
    }
    return List.copyOf(launches);
  }

  private static LaunchSpec launch(
      YamlValue value,
      Collection<String> buffers,
      List<ViewSpec> views,
      Collection<String> earlier) {
    YamlFields fields =
        value.fields(
            "kernel",
            "label",
            "grid",
            "block",
            "cluster",
            "dynamicSharedBytes",
            "registers",
            "args",
            "setup",
            "cooperative",
            "stream",
            "after",
            "upload",
            "download");
    String kernel = fields.required("kernel").text();
    return new LaunchSpec(
        kernel,
        fields.optional("label").map(YamlValue::text).orElse(kernel),
        Extent.read(fields.required("grid")),
        Extent.read(fields.required("block")),
        fields.optional("cluster").map(Extent::read),
        fields.optional("dynamicSharedBytes").map(bytes -> bytes.intAtLeast(0)).orElse(0),
        fields
            .optional("registers")
            .map(count -> OptionalInt.of(count.intAtLeast(1)))
            .orElse(OptionalInt.empty()),
        fields.items("args").stream()
            .map(argument -> Argument.read(argument, buffers, views))
            .toList(),
        fields.flag("setup"),
        fields.flag("cooperative"),
        Queueing.read(fields, buffers, earlier),
        value.place());
  }

  private static OutputSpec output(YamlValue.Entry entry, Collection<String> buffers) {
    if (!buffers.contains(entry.name())) {
      throw entry.key().unknown("buffer", buffers);
    }
    Optional<YamlValue> tolerance = entry.value().fields("tolerance").optional("tolerance");
    if (tolerance.isEmpty()) {
      return new OutputSpec(entry.name(), OptionalDouble.empty());
    }
    double allowed = tolerance.get().number().doubleValue();
    if (!Double.isFinite(allowed) || allowed < 0) {
      throw tolerance.get().expected("a finite number, 0 or more");
    }
    return new OutputSpec(entry.name(), OptionalDouble.of(allowed));
  }
}
