package org.simt.bench.io;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.binary.MachineCode;

/**
 * Input files, each as it was when it was first read, so that a hash names the very bytes that were
 * used. A file is held in memory. Of a large data file only the hash is, and every later reading is
 * checked against that. Any number of threads may share a snapshot.
 */
public final class Snapshot {
  /** Takes as much of a file as it needs. */
  @FunctionalInterface
  public interface Scan {
    /** Reads from the file's start. */
    void read(InputStream in) throws IOException;
  }

  private static final int LARGEST_HELD_DATA_BYTES = 1 << 20;

  private final Map<Path, byte[]> held = new ConcurrentHashMap<>();
  private final Map<Path, String> hashes = new ConcurrentHashMap<>();
  private final Map<Path, List<Path>> folders = new ConcurrentHashMap<>();
  private final Map<String, String> products = new HashMap<>();
  private final Map<String, InvalidInputException> refusals = new HashMap<>();

  /** The error for a file that is no longer what it was. */
  public static InvalidInputException changed(Path file) {
    return new InvalidInputException(file + ": has changed since it was first read; run again");
  }

  /** Refuses a cubin, an executable or the like, which a user may take for a module. */
  public void refuseMachineCode(Path file) {
    if (!held.containsKey(file) && Files.isRegularFile(file)) {
      MachineCode.refuse(file.toString(), firstBytes(file, MachineCode.SIGNATURE_BYTES));
    }
  }

  /** A whole file, which messages call {@code kind}. The caller must not write to the array. */
  public byte[] bytes(Path file, int limitMiB, String kind) {
    byte[] known = held.get(file);
    byte[] bytes = known == null ? firstBytes(file, (limitMiB << 20) + 1) : known;

    if (bytes.length > limitMiB << 20) {
      throw new InvalidInputException(
          file + ": is past the limit of " + limitMiB + " MiB for " + kind);
    }
    if (known == null && hashes.containsKey(file)) {
      pin(file, Sha256.of(bytes));
    }
    return held.computeIfAbsent(file, unread -> bytes);
  }

  /**
   * Reads a file of any size. If it has changed, this throws, and what was read must not be used.
   */
  public void scan(Path file, Scan scan) {
    try {
      if (holds(file)) {
        scan.read(new ByteArrayInputStream(requireNonNull(held.get(file))));
      } else {
        pin(file, Sha256.of(file, scan));
      }
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  /** Up to {@code count} bytes from a file's start. Nothing checks those of a large file. */
  public byte[] start(Path file, int count) {
    if (!holds(file)) {
      return firstBytes(file, count);
    }
    byte[] whole = requireNonNull(held.get(file));
    return Arrays.copyOf(whole, Math.min(count, whole.length));
  }

  /** A plain file's size in bytes. */
  public long size(Path file) {
    byte[] bytes = held.get(file);
    try {
      long size = bytes == null ? Files.size(file) : bytes.length;
      if (bytes == null && !Files.isRegularFile(file)) {
        throw new InvalidInputException(file + ": is not a plain file");
      }
      return size;
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  /** Whether there is such a file. A folder that has been hashed gains no more. */
  public boolean has(Path file) {
    return held.containsKey(file)
        || hashes.containsKey(file)
        || (Files.isRegularFile(file) && folders.keySet().stream().noneMatch(file::startsWith));
  }

  /** The hash of a file's bytes, or of the names and bytes of all the files in a folder. */
  public String sha256(Path path) {
    if (!has(path) && (folders.containsKey(path) || Files.isDirectory(path))) {
      Sha256 hash = new Sha256();
      for (Path file : folders.computeIfAbsent(path, Snapshot::filesUnder)) {
        hash.add(path.relativize(file).toString()).add(sha256(file));
      }
      return hash.hex();
    }
    boolean inMemory = holds(path);
    return hashes.computeIfAbsent(
        path, file -> inMemory ? Sha256.of(requireNonNull(held.get(file))) : Sha256.of(file));
  }

  /** What a tool makes of the files, such as a compiler's output. It is made, or refused, once. */
  public synchronized String product(String name, Supplier<String> tool) {
    if (!products.containsKey(name) && !refusals.containsKey(name)) {
      try {
        products.put(name, tool.get());
      } catch (InvalidInputException e) {
        refusals.put(name, e);
      }
    }
    if (refusals.containsKey(name)) {
      throw refusals.get(name);
    }
    return requireNonNull(products.get(name));
  }

  /** Whether the disk now holds something else. A pipe cannot be read again, and never does. */
  public boolean hasChanged(Path file) {
    if (Files.isDirectory(file)) {
      return !new Snapshot().sha256(file).equals(sha256(file));
    }
    return Files.isRegularFile(file) ? !Sha256.of(file).equals(sha256(file)) : !Files.exists(file);
  }

  /** The files that were read and have changed since. */
  public List<Path> changedFiles() {
    return Stream.concat(held.keySet().stream(), hashes.keySet().stream())
        .distinct()
        .sorted()
        .filter(this::hasChanged)
        .toList();
  }

  /** Writes the snapshot to a file, for another process to {@link #restore}. */
  public synchronized void save(Path file) {
    Properties all = new Properties();
    held.forEach(
        (path, bytes) -> all.put("bytes " + path, Base64.getEncoder().encodeToString(bytes)));
    hashes.forEach((path, hash) -> all.put("sha256 " + path, hash));
    products.forEach((name, text) -> all.put("product " + name, text));
    refusals.forEach(
        (name, cause) -> all.put("refusal " + name, String.valueOf(cause.getMessage())));
    WholeFile.write(file, out -> all.store(out, "The inputs of a sweep, as it first read them"));
  }

  /** The snapshot in a file that {@link #save} wrote. */
  public static Snapshot restore(Path file) {
    Properties all = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      all.load(in);
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    Snapshot snapshot = new Snapshot();
    for (String key : all.stringPropertyNames()) {
      String name = key.substring(key.indexOf(' ') + 1);
      String value = all.getProperty(key);
      switch (key.split(" ", 2)[0]) {
        case "bytes" -> snapshot.held.put(Path.of(name), Base64.getDecoder().decode(value));
        case "sha256" -> snapshot.hashes.put(Path.of(name), value);
        case "product" -> snapshot.products.put(name, value);
        case "refusal" -> snapshot.refusals.put(name, new InvalidInputException(value));
        default -> throw new InvalidInputException(file + ": is damaged; run the sweep again");
      }
    }
    return snapshot;
  }

  /** Whether the file is in memory, where a small one is put when it is first asked for. */
  private boolean holds(Path file) {
    if (!held.containsKey(file)
        && !hashes.containsKey(file)
        && size(file) <= LARGEST_HELD_DATA_BYTES) {
      held.computeIfAbsent(file, unread -> firstBytes(file, Integer.MAX_VALUE));
    }
    return held.containsKey(file);
  }

  private void pin(Path file, String hash) {
    if (!hashes.computeIfAbsent(file, unread -> hash).equals(hash)) {
      throw changed(file);
    }
  }

  private static byte[] firstBytes(Path file, int count) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(count);
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  private static List<Path> filesUnder(Path folder) {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw FileErrors.cannotRead(folder, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.cannotRead(folder, requireNonNull(e.getCause()));
    }
  }
}
