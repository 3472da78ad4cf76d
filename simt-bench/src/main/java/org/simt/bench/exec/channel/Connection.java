package org.simt.bench.exec.channel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.function.LongUnaryOperator;

/**
 * simt's end of one socket of {@code channel.c}. All that crosses it is in words of 64 bits.
 *
 * <p>The program first sends a {@link Hello}, and then calls: a stub's number and its arguments. To
 * each, simt sends orders of five words, of which the last is to return. The program answers every
 * other order with a word, except that to print, which is followed by its text.
 */
public final class Connection implements AutoCloseable {
  /** The number of the call that a process makes as it exits. */
  public static final long EXITING = -1;

  /** In place of a call's number: the function that simt asked for has returned the next word. */
  private static final long RETURNED = -2;

  /** Most calls follow the last one sooner than a sleeping thread wakes. */
  private static final int TRIES_BEFORE_SLEEP = 200;

  /** What a connection is for. The first of a process is the one for its host functions. */
  public enum Role {
    PROCESS,
    /** The child of a process that had already called CUDA. */
    FORKED_PROCESS,
    THREAD,
    HOST_FUNCTION_THREAD
  }

  /**
   * Who is calling.
   *
   * @param token tells the process from all others, and lies at {@code tokenAddress} in it
   * @param driverFunctions where the addresses of the driver's stubs lie, by their numbers
   * @param visibleDevices the address of that variable of the environment, or zero, as is {@code
   *     launchBlocking}
   */
  public record Hello(
      Role role,
      long pid,
      long token,
      long tokenAddress,
      long driverFunctions,
      long visibleDevices,
      long launchBlocking) {}

  private enum Command {
    RETURN,
    PRINT,
    ALLOCATE,
    FREE,
    MAP,
    UNMAP,
    CALL
  }

  private final SocketChannel socket;
  private final ByteBuffer received = words(64).flip();
  private final ByteBuffer order = words(5);
  private boolean eager;

  Connection(SocketChannel socket) {
    this.socket = socket;
  }

  public Hello hello() {
    Role role = Role.values()[(int) word()];
    eager = role == Role.THREAD;
    return new Hello(role, word(), word(), word(), word(), word(), word());
  }

  /**
   * Waits for the next word.
   *
   * @throws ProgramGone if the thread or its process has ended
   */
  @SuppressWarnings("ThreadPriorityCheck") // On one core, the program must run for it to come.
  public long word() {
    try {
      for (int tries = 0; received.remaining() < Long.BYTES; tries++) {
        if (eager) {
          socket.configureBlocking(tries >= TRIES_BEFORE_SLEEP);
        }
        int got = socket.read(received.compact());
        received.flip();
        if (got < 0) {
          throw new ProgramGone();
        } else if (got == 0) {
          Thread.yield();
        }
      }
      return received.getLong();
    } catch (IOException e) {
      throw new ProgramGone();
    }
  }

  /** Ends a call. */
  public void answer(long value) {
    send(Command.RETURN, value, 0, 0, 0);
  }

  /** Writes into the buffer of the program's {@code stdout}. */
  public void print(byte[] bytes) {
    send(Command.PRINT, bytes.length, 0, 0, 0);
    write(ByteBuffer.wrap(bytes));
  }

  /** Returns what the program's {@code malloc} does. */
  public long allocate(long bytes) {
    return ask(Command.ALLOCATE, bytes, 0);
  }

  public void free(long address) {
    ask(Command.FREE, address, 0);
  }

  /** Gives the program zeroed memory at an address. Returns false if it could not be put there. */
  public boolean map(long address, long bytes) {
    return ask(Command.MAP, address, bytes) != 0;
  }

  public void unmap(long address, long bytes) {
    ask(Command.UNMAP, address, bytes);
  }

  /** Has the program call a function. */
  public void startCall(long function, long first, long second, long third) {
    send(Command.CALL, function, first, second, third);
  }

  /**
   * Returns the result of the function that was {@linkplain #startCall started}.
   *
   * @param server answers each call that it makes meanwhile, given the call's number
   */
  public long awaitReturn(LongUnaryOperator server) {
    for (long number = word(); number != RETURNED; number = word()) {
      answer(server.applyAsLong(number));
    }
    return word();
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long ask(Command command, long first, long second) {
    send(command, first, second, 0, 0);
    return word();
  }

  private void send(Command command, long a, long b, long c, long d) {
    write(
        order
            .clear()
            .putLong(command.ordinal())
            .putLong(a)
            .putLong(b)
            .putLong(c)
            .putLong(d)
            .flip());
  }

  private void write(ByteBuffer bytes) {
    try {
      socket.write(bytes);
      while (bytes.hasRemaining()) {
        socket.configureBlocking(true);
        socket.write(bytes);
      }
    } catch (IOException e) {
      throw new ProgramGone();
    }
  }

  private static ByteBuffer words(int count) {
    return ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }
}
