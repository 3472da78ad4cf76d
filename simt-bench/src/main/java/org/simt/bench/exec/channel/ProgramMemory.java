package org.simt.bench.exec.channel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.simt.diagnostic.InvalidInputException;

/**
 * The memory of a process, through {@code /proc}. That file writes even where the process could
 * not, so its map is consulted first.
 */
public final class ProgramMemory implements AutoCloseable {
  private record Mapping(long end, boolean writable) {}

  private final Path proc;
  private final FileChannel bytes;

  /** As they were when an address was last not found in them. */
  private NavigableMap<Long, Mapping> mappings = new TreeMap<>();

  /** Opens the memory of a caller, unless its pid names another process here. */
  public ProgramMemory(Connection.Hello caller) {
    proc = Path.of("/proc", Long.toString(caller.pid()));
    String refusal =
        "cannot reach the program's memory through %s/mem; it must not be setuid or in another pid namespace, and kernel.yama.ptrace_scope must be 0 or 1";
    try {
      bytes =
          FileChannel.open(proc.resolve("mem"), StandardOpenOption.READ, StandardOpenOption.WRITE);
      ByteBuffer token = Pointer.buffer(Long.BYTES);
      if (bytes.read(token, caller.tokenAddress()) < 0 || token.getLong(0) != caller.token()) {
        bytes.close();
        throw new IOException("it is another process");
      }
    } catch (IOException e) {
      throw new InvalidInputException(refusal.formatted(proc), e);
    }
  }

  public Pointer at(long address) {
    return new Pointer(this, address);
  }

  /** Fills a buffer up to its limit. */
  public void read(long address, ByteBuffer target) {
    move(address, target, false);
  }

  /** Writes the remaining bytes of a buffer. */
  public void write(long address, ByteBuffer source) {
    require(address, source.remaining(), true);
    move(address, source, true);
  }

  /** Refuses bytes that the program cannot read, or write. */
  public synchronized void require(long address, long count, boolean writes) {
    if (!isMapped(address, count, writes)) {
      mappings = readMappings();
      if (!isMapped(address, count, writes)) {
        throw new BadAddress(address);
      }
    }
  }

  /** Returns the folder in which its relative paths start. */
  public Path workingFolder() {
    return proc.resolve("cwd");
  }

  /** Returns the name of the executable or library that is mapped at an address. */
  public String fileAt(long address) {
    try {
      for (String line :
          new String(Files.readAllBytes(proc.resolve("maps")), UTF_8).split("\n", -1)) {
        String[] range = line.split("[- ]", 3);
        if (line.contains("/")
            && address >= Long.parseUnsignedLong(range[0], 16)
            && address < Long.parseUnsignedLong(range[1], 16)) {
          return line.substring(line.lastIndexOf('/') + 1);
        }
      }
      return "the program";
    } catch (IOException e) {
      throw new ProgramGone();
    }
  }

  /** Returns how many threads the process has. */
  public int threads() {
    String[] tasks = proc.resolve("task").toFile().list();
    return tasks == null ? 0 : tasks.length;
  }

  @Override
  public void close() {
    try {
      bytes.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void move(long address, ByteBuffer buffer, boolean writes) {
    for (long at = address; buffer.hasRemaining(); ) {
      if (at < 0) {
        throw new BadAddress(at);
      }
      int moved;
      try {
        moved = writes ? bytes.write(buffer, at) : bytes.read(buffer, at);
      } catch (IOException e) {
        throw new BadAddress(at);
      }
      if (moved <= 0) {
        throw new ProgramGone();
      }
      at += moved;
    }
  }

  private boolean isMapped(long address, long count, boolean writes) {
    for (long at = address; count < 0 || at - address < count; ) {
      Map.Entry<Long, Mapping> around = mappings.floorEntry(at);
      if (around == null
          || at >= around.getValue().end
          || (writes && !around.getValue().writable)) {
        return false;
      }
      at = around.getValue().end;
    }
    return true;
  }

  /** A line starts as {@code 5581c0de0000-5581c0df0000 rw-p}, and may end in any bytes. */
  private NavigableMap<Long, Mapping> readMappings() {
    NavigableMap<Long, Mapping> readable = new TreeMap<>();
    try {
      for (String line : Files.readAllLines(proc.resolve("maps"), ISO_8859_1)) {
        int dash = line.indexOf('-');
        int space = line.indexOf(' ');
        if (line.charAt(space + 1) == 'r') {
          long end = Long.parseUnsignedLong(line, dash + 1, space, 16);
          readable.put(
              Long.parseUnsignedLong(line, 0, dash, 16),
              new Mapping(end, line.charAt(space + 2) == 'w'));
        }
      }
    } catch (IOException e) {
      throw new ProgramGone();
    }
    return readable;
  }
}
