package org.simt.bench.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A running SHA-256 hash, which identifies inputs and compares outputs. */
public final class Sha256 {
  private final MessageDigest digest;

  /** Starts with no bytes. */
  public Sha256() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** The hash of some bytes. */
  public static String of(byte[] bytes) {
    Sha256 hash = new Sha256();
    hash.digest.update(bytes);
    return hash.hex();
  }

  /** The hash of what a file holds now. */
  static String of(Path file) {
    return of(file, in -> {});
  }

  /** The hash of a whole file, whose start a scan reads on the way. */
  static String of(Path file, Snapshot.Scan scan) {
    Sha256 hash = new Sha256();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), hash.digest)) {
      scan.read(in);
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    return hash.hex();
  }

  /** Adds the remaining bytes of a chunk. */
  public void add(ByteBuffer chunk) {
    digest.update(chunk);
  }

  /** Adds a field, ended so that "ab", "c" and "a", "bc" differ. */
  public Sha256 add(String field) {
    digest.update(field.getBytes(UTF_8));
    digest.update((byte) 0);
    return this;
  }

  /** Ends the hash, as 64 hexadecimal digits. */
  public String hex() {
    return HexFormat.of().formatHex(digest.digest());
  }
}
