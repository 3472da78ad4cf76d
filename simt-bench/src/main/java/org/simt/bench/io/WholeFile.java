package org.simt.bench.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.simt.diagnostic.InvalidInputException;

/** Writes a file so that it appears whole or not at all: beside its place, and then by a rename. */
public final class WholeFile {
  /** What goes into a file. */
  @FunctionalInterface
  public interface Contents {
    /** Writes the file's bytes. */
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  /** Writes UTF-8 text. */
  public static void write(Path file, String text) {
    write(file, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes the file, making its folder if need be. An older file stays if writing fails. */
  public static void write(Path file, Contents contents) {
    createFolder(folderOf(file));
    try {
      if (isDevice(file)) {
        // A rename would replace a device or a pipe, such as /dev/stdout, with a plain file.
        try (OutputStream out =
            new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE))) {
          contents.writeTo(out);
        }
      } else {
        PartialFile.replace(target(file), contents);
      }
    } catch (IOException e) {
      throw FileErrors.cannotWrite(file, e);
    }
  }

  /** Readies the file's folder. Called ahead of a long run, it refuses a bad path at once. */
  public static void prepare(Path file) {
    prepareFolder(folderOf(file));
    try {
      if (!isDevice(file)) {
        PartialFile.rehearse(target(file));
      }
    } catch (IOException e) {
      throw FileErrors.cannotWrite(file, e);
    }
  }

  /** Makes a folder for outputs, and removes the partial files of runs that were killed. */
  public static void prepareFolder(Path folder) {
    createFolder(folder);
    PartialFile.removeAbandoned(folder.toAbsolutePath());
  }

  private static boolean isDevice(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  private static Path target(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file;
  }

  private static Path folderOf(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new InvalidInputException(file + ": cannot be written: it is a folder; name a file");
    }
    return folder;
  }

  private static void createFolder(Path folder) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw FileErrors.cannotWrite(folder, e);
    }
  }
}
