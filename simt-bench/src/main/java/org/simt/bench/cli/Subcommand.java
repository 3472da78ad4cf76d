package org.simt.bench.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** One of the command's verbs, with the options that all of them have. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
abstract class Subcommand {
  @Option(
      names = "--json",
      order = 100,
      description = "Print the result as JSON, and nothing else, on standard output.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      order = 101,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Changes what annotations cannot, before the words are read. */
  void configure(CommandSpec command) {}

  /** Does the work, and returns an {@link ExitStatus}. */
  abstract int run(Console console);
}
