package org.simt.bench.exec.channel;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The socket that a program's threads connect to. It lies in a folder that only its user opens. */
public final class Listener implements AutoCloseable {
  private final Path socketFile;
  private final ServerSocketChannel server;

  public Listener() throws IOException {
    // Java gives a temporary folder the permissions rwx------.
    socketFile = Files.createTempDirectory("simt-exec").resolve("socket");
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(socketFile));
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Returns what the stand-ins look for in {@code SIMT_SOCKET}. */
  public Path socketFile() {
    return socketFile;
  }

  /** Waits for a connection. */
  public Connection accept() throws IOException {
    return new Connection(server.accept());
  }

  @Override
  public void close() throws IOException {
    server.close();
    Files.deleteIfExists(socketFile);
    Files.deleteIfExists(socketFile.getParent());
  }
}
