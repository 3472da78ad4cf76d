package org.simt.bench.jmh;

import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.simt.ProgressListener;
import org.simt.bench.workload.host.GpuChoice;
import org.simt.diagnostic.SimtException;

/**
 * Runs one benchmark at a time under JMH.
 *
 * @param quick whether to take a rough look: short iterations, all in this JVM
 * @param progress hears how many of a suite's benchmarks are done
 */
public record Harness(GpuChoice gpu, boolean quick, ProgressListener progress) {
  private static final int ITERATIONS = 5;
  private static final int QUICK_ITERATIONS = 2;
  private static final int QUICK_SHORTENING = 4;

  /** Warms a benchmark up in a JVM of its own, and then measures it for as long again. */
  RunResult warm(
      Class<?> owner, String method, Map<String, String> parameters, int iterationMillis) {
    int iterations = quick ? QUICK_ITERATIONS : ITERATIONS;
    TimeValue time = TimeValue.milliseconds(iterationMillis / (quick ? QUICK_SHORTENING : 1));
    return run(
        options(owner, method, parameters)
            .forks(quick ? 0 : 1)
            .warmupIterations(iterations)
            .warmupTime(time)
            .measurementIterations(iterations)
            .measurementTime(time));
  }

  /** Calls a benchmark once in each of several new JVMs. */
  RunResult cold(Class<?> owner, String method) {
    return run(
        options(owner, method, Map.of())
            .forks(quick ? 1 : ITERATIONS)
            .warmupIterations(0)
            .measurementIterations(1));
  }

  private ChainedOptionsBuilder options(
      Class<?> owner, String method, Map<String, String> parameters) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(owner.getName() + "." + method + "$")
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true);
    Map<String, String> all = new HashMap<>(GpuState.parameters(gpu));
    all.putAll(parameters);
    all.forEach(options::param);
    return options;
  }

  private static RunResult run(ChainedOptionsBuilder options) {
    try {
      return new Runner(options.build()).runSingle();
    } catch (RunnerException e) {
      // JMH hangs the benchmark's own exception on its wrapper as a suppressed one.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwable own = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
      throw new SimtException("the benchmark failed: " + own.getMessage(), own);
    }
  }
}
