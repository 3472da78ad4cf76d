package org.simt.bench.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An output that is being written under a hidden name. Its writer holds a lock on it, which the
 * system drops when a process dies, so one that nobody has locked was left by a killed run.
 */
final class PartialFile {
  /** This process's own. They are never opened twice: closing a file drops all locks on it. */
  private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();

  private PartialFile() {}

  /** Writes the contents beside {@code file}, and then renames them to it. */
  static void replace(Path file, WholeFile.Contents contents) throws IOException {
    // Not createTempFile: its files are private to their owner, whatever the umask.
    String name = newName();
    Path partial = file.resolveSibling(name);
    partial.toFile().deleteOnExit();
    OPEN.add(name);
    try (FileChannel channel =
        FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      lock(channel);
      if (!Files.exists(partial)) {
        // Another run took it for a leftover in the instant before it was locked.
        replace(file, contents);
        return;
      }
      OutputStream out =
          new BufferedOutputStream(Channels.newOutputStream(channel)) {
            /** A JSON generator closes what it has written to, which would drop the lock. */
            @Override
            public void close() throws IOException {
              flush();
            }
          };
      contents.writeTo(out);
      out.flush();
      // The lock must outlast the rename, so a full disk cannot wait to be reported by close.
      channel.force(false);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
      OPEN.remove(name);
    }
  }

  /** Fails if no file can be made beside {@code file}. */
  static void rehearse(Path file) throws IOException {
    Files.deleteIfExists(Files.createFile(file.resolveSibling(newName())));
  }

  /** Deletes what killed runs have left in a folder. */
  static synchronized void removeAbandoned(Path folder) {
    String[] names = folder.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.matches("\\.simt-\\p{XDigit}+\\.partial") && !OPEN.contains(name)) {
        removeUnlessLocked(folder.resolve(name));
      }
    }
  }

  private static String newName() {
    return ".simt-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial";
  }

  private static void removeUnlessLocked(Path partial) {
    try (FileChannel channel = FileChannel.open(partial)) {
      if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
        Files.delete(partial);
      }
    } catch (IOException stays) {
      // It has gone, or is another user's, or the file system has no locks to tell by.
    }
  }

  private static void lock(FileChannel channel) {
    try {
      channel.lock();
    } catch (IOException noLocks) {
      // Then no other run can lock it either, and none deletes it.
    }
  }
}
