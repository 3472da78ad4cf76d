package org.simt.bench.workload.host;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import org.simt.bench.io.FileErrors;
import org.simt.diagnostic.InvalidInputException;

/** Loads users' classes: their policies and their Java kernels. */
public final class ClassPaths {
  private ClassPaths() {}

  /** A loader of jars and folders, which sees the caller's own classes first. */
  public static URLClassLoader loader(List<Path> entries) {
    URL[] urls = entries.stream().map(ClassPaths::url).toArray(URL[]::new);
    return new URLClassLoader(urls, Thread.currentThread().getContextClassLoader());
  }

  private static URL url(Path entry) {
    try {
      if (!Files.isDirectory(entry)) {
        // A class loader skips what it cannot open, and the user would hear only of a missing name.
        new JarFile(entry.toFile()).close();
      }
      return entry.toUri().toURL();
    } catch (ZipException e) {
      throw new InvalidInputException(entry + ": is neither a jar nor a folder of classes", e);
    } catch (IOException e) {
      throw FileErrors.cannotRead(entry, e);
    }
  }
}
