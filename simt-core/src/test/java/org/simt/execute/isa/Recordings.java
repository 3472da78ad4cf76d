package org.simt.execute.isa;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Reads what was recorded on hardware: gzip'd JSON Lines, with one instruction form a line. */
final class Recordings {
  private static final Path REFERENCE = Path.of("../reference");

  private Recordings() {}

  static List<JsonNode> read(String file) throws IOException {
    try (InputStream lines = new GZIPInputStream(Files.newInputStream(REFERENCE.resolve(file)))) {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }
  }

  /** A field of hexadecimal words with spaces between them. */
  static long[] words(JsonNode field) {
    return Arrays.stream(field.asText().split(" "))
        .mapToLong(word -> Long.parseUnsignedLong(word, 16))
        .toArray();
  }
}
