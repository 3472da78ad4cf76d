package org.simt.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.simt.scheduler.policy.PolicyContext;
import org.simt.scheduler.warp.WarpScheduler;
import org.simt.scheduler.warp.WarpSchedulerProvider;

/** A user's jar, which alone registers the scheduler {@code lowest}. */
public final class PluginJar {
  private PluginJar() {}

  /** Issues from the ready warp in the lowest slot. */
  public static final class Lowest implements WarpSchedulerProvider {
    @Override
    public String name() {
      return "lowest";
    }

    @Override
    public WarpScheduler create(PolicyContext context) {
      return (subCore, readyWarps, warps) -> Long.numberOfTrailingZeros(readyWarps);
    }
  }

  /** Writes the jar; a comment tells one build from another. */
  public static Path write(Path jar, String comment) {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + WarpSchedulerProvider.class.getName()));
      out.write((Lowest.class.getName() + " # " + comment).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jar;
  }
}
