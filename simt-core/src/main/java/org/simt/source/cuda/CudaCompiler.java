package org.simt.source.cuda;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.ptx.PtxParser;
import org.slf4j.LoggerFactory;

/** A CUDA compiler on this machine. */
public final class CudaCompiler {
  private final Dialect dialect;
  private final Tool tool;
  private final String searchPath;

  private CudaCompiler(Dialect dialect, Tool tool, String searchPath) {
    this.dialect = dialect;
    this.tool = tool;
    this.searchPath = searchPath;
  }

  /** Whether the file's name says that it holds CUDA C++. */
  public static boolean isSource(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".cu");
  }

  /** Compiles a file with the best compiler on the {@code PATH}; see {@link #compile}. */
  public static String toPtx(Path source, List<String> flags, int capability) {
    return toPtx(source, flags, capability, searchPath());
  }

  static String toPtx(Path source, List<String> flags, int capability, String searchPath) {
    if (!Files.isRegularFile(source)) {
      throw new InvalidInputException(source + ": no such file");
    }
    return Stream.of(Dialect.values())
        .flatMap(dialect -> find(dialect, searchPath).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    source
                        + ": a .cu file needs a CUDA compiler, and neither nvcc nor clang is on the"
                        + " PATH; install the CUDA Toolkit (it needs no GPU) or clang, or run"
                        + " `nvcc -ptx -lineinfo` elsewhere and load the .ptx file"))
        .compile(source, flags, capability);
  }

  /** Returns PTX with the counts of a {@code ptxas} on the {@code PATH}, if it has none yet. */
  public static String withRegisterCounts(String ptx, int capability) {
    AssemblerReport known = AssemblerReport.in(ptx, capability);
    Optional<Assembler> assembler = Assembler.find(searchPath());
    if (!known.kernels().isEmpty() || assembler.isEmpty()) {
      return ptx;
    }
    int cap = known.registerCap();
    // What it calls of the device runtime is not there to be assembled.
    List<String> flags = new ArrayList<>(List.of("-rdc=" + ptx.contains(".extern .func")));
    if (cap > 0) {
      flags.add("-maxrregcount=" + cap);
    }
    try (ScratchFolder scratch = new ScratchFolder()) {
      String said = assembler.get().assemble(ptx, NvccFlags.of(flags), capability, scratch);
      return ptx + AssemblerReport.ofOutput(cap, said).asComments(capability);
    } catch (IOException e) {
      throw new InvalidInputException("cannot run ptxas: " + e.getMessage(), e);
    }
  }

  /** The compiler of this dialect that is on the {@code PATH}, if any. */
  public static Optional<CudaCompiler> find(Dialect dialect) {
    return find(dialect, searchPath());
  }

  private static Optional<CudaCompiler> find(Dialect dialect, String searchPath) {
    return Tool.find(dialect.programs(), searchPath)
        .map(tool -> new CudaCompiler(dialect, tool, searchPath));
  }

  private static String searchPath() {
    return Objects.requireNonNullElse(System.getenv("PATH"), "");
  }

  /**
   * Returns the PTX of a file for a GPU, with line information, and with an {@link AssemblerReport}
   * at its end. Warnings go to the log.
   *
   * @param flags as nvcc spells them
   * @throws InvalidInputException with all that the compiler said, if it fails
   */
  public String compile(Path source, List<String> flags, int capability) {
    NvccFlags parsed = NvccFlags.of(flags);
    int registerCap = parsed.registerCap();
    try (ScratchFolder scratch = new ScratchFolder()) {
      String ptx = translate(source, parsed, capability, scratch);
      // Each toolkit has its ptxas beside its nvcc.
      Optional<Assembler> assembler =
          Assembler.find(tool.program().toRealPath().getParent() + File.pathSeparator + searchPath);
      String said =
          assembler.isEmpty() ? "" : assembler.get().assemble(ptx, parsed, capability, scratch);
      return ptx + AssemblerReport.ofOutput(registerCap, said).asComments(capability);
    } catch (IOException e) {
      throw new InvalidInputException(
          source + ": cannot run " + tool.program() + ": " + e.getMessage(), e);
    }
  }

  /** The compiler's own file. */
  public Path program() {
    return tool.program();
  }

  /** The target that suits a GPU best, of those that this compiler has. */
  public String nearestTarget(int capability, ScratchFolder scratch) throws IOException {
    return tool.nearestTarget(capability, 0, dialect.targetsQuestion(), scratch);
  }

  private String translate(Path source, NvccFlags flags, int capability, ScratchFolder scratch)
      throws IOException {
    Optional<String> named = flags.target(capability);
    String target = named.isPresent() ? named.get() : nearestTarget(capability, scratch);
    Path ptx = scratch.resolve("unit.ptx");
    String unit = unit(source, scratch).toString();
    List<String> arguments = new ArrayList<>(dialect.arguments(target, flags, scratch));
    arguments.addAll(List.of(unit, "-o", ptx.toString()));
    Tool.Outcome outcome = tool.run(arguments, scratch);
    String said = outcome.said().replace('"' + unit + '"', '"' + source.toString() + '"');
    if (!outcome.succeeded() || !Files.exists(ptx)) {
      throw new InvalidInputException(
          source + ": " + tool.program() + " could not compile it:\n" + said + dialect.advice());
    }
    if (!said.isEmpty()) {
      LoggerFactory.getLogger(CudaCompiler.class).warn("{}", said);
    }
    // nvcc marks a file's private names with a checksum of its path, which is new each time.
    String text =
        PtxParser.read(ptx).replaceAll("_\\p{XDigit}{8}_7_unit_cu", "_00000000_7_unit_cu");
    return named.isPresent() ? text : BeforeTuring.adapt(text, capability);
  }

  /**
   * A file that only includes the source. nvcc hands its input's path to a shell, which would
   * expand a {@code $} in it and run what stands between backquotes. Its own function is for nvcc
   * to mark private names with; in a file that has none, it would take the time and its process id.
   */
  private static Path unit(Path source, ScratchFolder scratch) throws IOException {
    String path = source.toAbsolutePath().toString();
    if (path.chars().anyMatch(c -> c == '"' || c == '\n' || c == '\r')) {
      throw new InvalidInputException(
          source + ": C++ cannot name a path with a double quote or a line break; rename it");
    }
    Charset ofPaths = Charset.forName(System.getProperty("native.encoding"));
    return Files.writeString(
        scratch.resolve("unit.cu"), "#include \"" + path + "\"\nvoid simt_unit() {}\n", ofPaths);
  }
}
