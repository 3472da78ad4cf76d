package org.simt.source.cuda;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A temporary folder, so that a compiler writes nothing beside the user's source. If the JVM is
 * ended first, as by Ctrl-C, the folder goes all the same, and so does the tool that works in it.
 */
public final class ScratchFolder implements AutoCloseable {
  private static final int SECONDS_FOR_A_TOOL_TO_END = 2;

  private final Path folder;
  private final Thread onExit = new Thread(this::remove);
  private final List<Process> tools = new ArrayList<>();

  public ScratchFolder() throws IOException {
    folder = Files.createTempDirectory("simt");
    try {
      Runtime.getRuntime().addShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      remove();
      throw new IOException("the JVM is ending", exiting);
    }
  }

  public Path resolve(String name) {
    return folder.resolve(name);
  }

  /** Starts a tool, whose own temporary files go here too. */
  public synchronized Process start(ProcessBuilder tool) throws IOException {
    tool.environment().put("TMPDIR", folder.toString());
    Process process = tool.start();
    tools.add(process);
    return process;
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook finds nothing left to do.
    }
  }

  private synchronized void remove() {
    for (Process tool : tools) {
      if (tool.isAlive()) {
        List<ProcessHandle> children = tool.descendants().toList();
        tool.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        tool.onExit().completeOnTimeout(tool, SECONDS_FOR_A_TOOL_TO_END, TimeUnit.SECONDS).join();
      }
    }
    remove(folder.toFile());
  }

  /** Passes over what vanishes meanwhile: a tool that Ctrl-C has reached removes its own files. */
  private static void remove(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      remove(child);
    }
    file.delete();
  }
}
