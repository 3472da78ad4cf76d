package org.simt.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.simt.bench.io.text.Crashes;
import org.simt.bench.io.text.Names;
import org.simt.bench.workload.host.Provenance;
import org.simt.diagnostic.KernelFaultException;
import org.simt.diagnostic.SimtException;
import org.simt.diagnostic.spelling.Spelling;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: chooses the subcommand, and turns every failure into a message and a status. */
public final class Main {
  private static final List<String> COMMANDS =
      List.of("run", "exec", "validate", "occupancy", "compare", "sweep", "gpus", "bench");

  private static final int PIPE_BYTES = 1 << 16;

  private Main() {}

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    // Not a logback.xml at the jar's top, which would take over the logs of a project that uses it.
    System.getProperties()
        .putIfAbsent("logback.configurationFile", "org/simt/bench/cli/logback.xml");
    // A result that fits a pipe goes in one write, so that `| head` does not fail by chance.
    OutputStream stdout =
        new BufferedOutputStream(
            new StandardOutput(new FileOutputStream(FileDescriptor.out)), PIPE_BYTES);
    PrintWriter out = new PrintWriter(new OutputStreamWriter(stdout, UTF_8));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8));
    System.exit(run(args, out, err));
  }

  /** Runs the command and returns its exit status. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    try (Console console = new Console(out, err)) {
      CommandLine command = commandLine(args).setOut(out).setErr(err);
      CommandLine.ParseResult parsed = command.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        out.flush();
        return ExitStatus.FINE;
      }
      if (!parsed.hasSubcommand()) {
        command.usage(err);
        return ExitStatus.BAD_INPUT;
      }
      return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(console);
    } catch (ParameterException e) {
      err.println("simt: " + usageError(e));
      return ExitStatus.BAD_INPUT;
    } catch (RuntimeException | Error e) {
      err.println("simt: " + Crashes.describe(e));
      return status(e);
    } finally {
      err.flush();
    }
  }

  private static CommandLine commandLine(String[] args) {
    CommandSpec root = CommandSpec.create().name("simt").version("simt " + Provenance.version());
    root.usageMessage().width(100).description("Runs GPU kernels cycle by cycle, with no GPU.");
    // Reading a subcommand's annotations takes tens of milliseconds, so the others are left unread.
    boolean named = args.length > 0 && COMMANDS.contains(args[0]);
    for (String name : named ? List.of(args[0]) : COMMANDS) {
      Subcommand verb = subcommand(name);
      CommandSpec command = CommandSpec.forAnnotatedObject(verb);
      root.addSubcommand(name, command);
      verb.configure(command);
    }
    return new CommandLine(root.mixinStandardHelpOptions(!named))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Integer.class, WholeOption::parseInt)
        .registerConverter(Integer.TYPE, WholeOption::parseInt)
        .registerConverter(Long.class, WholeOption::parseLong)
        .registerConverter(Path.class, Main::path);
  }

  private static Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new CommandLine.TypeConversionException(
          "this locale cannot spell '" + text + "'; set LC_ALL=C.UTF-8");
    }
  }

  private static Subcommand subcommand(String name) {
    return switch (name) {
      case "run" -> new RunCommand();
      case "exec" -> new ExecCommand();
      case "validate" -> new ValidateCommand();
      case "occupancy" -> new OccupancyCommand();
      case "compare" -> new CompareCommand();
      case "sweep" -> new SweepCommand();
      case "gpus" -> new GpusCommand();
      default -> new BenchCommand();
    };
  }

  private static String usageError(ParameterException failure) {
    CommandSpec command = failure.getCommandLine().getCommandSpec();
    String help = "`" + command.qualifiedName() + " --help` lists the options";
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (word.startsWith("-")) {
        String nearest = Spelling.suggest(word.split("=", 2)[0], command.optionsMap().keySet());
        return "unknown option '" + word + "'" + (nearest.isEmpty() ? "; " + help : nearest);
      }
      if (command.parent() == null) {
        return Names.unknown("command", word, COMMANDS);
      }
    }
    return failure.getMessage() + "; " + help;
  }

  private static int status(Throwable failure) {
    if (failure instanceof KernelFaultException) {
      return ExitStatus.FAILED;
    }
    boolean foreseen = failure instanceof SimtException || Crashes.isOutOfMemory(failure);
    return foreseen ? ExitStatus.BAD_INPUT : ExitStatus.DEFECT;
  }
}
