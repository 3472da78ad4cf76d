package org.simt.bench.exec;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.simt.bench.exec.api.Functions;
import org.simt.bench.exec.channel.Connection;
import org.simt.bench.exec.channel.Listener;
import org.simt.bench.exec.channel.ProgramGone;
import org.simt.bench.exec.cuda.CudaProcess;
import org.simt.bench.exec.cuda.HostThread;
import org.simt.bench.exec.cuda.Session;
import org.simt.diagnostic.SimtException;
import org.simt.runtime.system.Entry;

/** Serves the connections of a program's processes, each on a thread of its own. */
final class Server implements AutoCloseable {
  private static final long STACK_BYTES = 16 << 20;

  private final Session session;
  private final Listener listener;
  private final Map<Long, CudaProcess> processes = new ConcurrentHashMap<>();
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private volatile List<Entry> timeline = List.of();

  Server(Session session, Listener listener) {
    this.session = session;
    this.listener = listener;
    start(this::accept);
  }

  /** Completes if simt itself fails, after which the program gets no answer. */
  CompletableFuture<Throwable> failure() {
    return failure;
  }

  List<Entry> timeline() {
    return timeline;
  }

  /** Ends every process that is left: one ends itself when its connections close. */
  @Override
  public void close() {
    connections.forEach(Connection::close);
    processes.keySet().forEach(this::end);
  }

  private void accept() {
    try {
      while (true) {
        Connection connection = listener.accept();
        connections.add(connection);
        start(() -> serve(connection));
      }
    } catch (ClosedChannelException closed) {
      // The run is over.
    } catch (IOException e) {
      throw new SimtException("cannot take a connection from the program: " + e.getMessage(), e);
    }
  }

  private void serve(Connection connection) {
    try {
      Connection.Hello hello = connection.hello();
      switch (hello.role()) {
        case PROCESS, FORKED_PROCESS -> serveProcess(connection, hello);
        case THREAD, HOST_FUNCTION_THREAD -> serveThread(connection, hello);
      }
    } catch (ProgramGone gone) {
      connections.remove(connection);
      connection.close();
    }
  }

  private void serveProcess(Connection connection, Connection.Hello hello) {
    CudaProcess process = new CudaProcess(session, hello, connection);
    processes.put(hello.token(), process);
    start(process.simulation()::attend);
    try {
      connection.answer(0);
      while (true) {
        // A host function makes its own calls on another connection.
        connection.awaitReturn(number -> 0);
        process.hostFunctions().returned();
      }
    } finally {
      end(hello.token());
    }
  }

  private void serveThread(Connection connection, Connection.Hello hello) {
    CudaProcess process = processes.get(hello.token());
    if (process == null) {
      throw new ProgramGone();
    }
    HostThread thread =
        new HostThread(process, connection, hello.role() == Connection.Role.HOST_FUNCTION_THREAD);
    try {
      for (long answer = 0; ; answer = Functions.serve(thread, connection.word())) {
        connection.answer(answer);
      }
    } catch (ProgramGone gone) {
      process.simulation().serve(thread::end);
      throw gone;
    }
  }

  /** Whoever comes second waits for the first, so that all results are in when this returns. */
  private synchronized void end(long token) {
    CudaProcess process = processes.get(token);
    if (process != null) {
      try {
        process.simulation().end();
      } finally {
        processes.remove(token);
      }
      List<Entry> history = process.driver().history();
      timeline = history.isEmpty() ? timeline : history;
    }
  }

  private void start(Runnable work) {
    Thread thread = new Thread(null, work, "simt exec", STACK_BYTES);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (failed, cause) -> {
          if (!(cause instanceof ProgramGone)) {
            failure.complete(cause);
          }
        });
    thread.start();
  }
}
