package org.simt.bench.sweep;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.simt.bench.io.FileErrors;
import org.simt.bench.io.WholeFile;
import org.simt.bench.io.text.Json;

/** Finished points, a file each, named by hash. Any number of processes may share the folder. */
record PointStore(Path folder) {
  private static final ObjectMapper JSON = new ObjectMapper();

  boolean has(String hash) {
    return Files.exists(file(hash));
  }

  void put(String hash, PointResult result) {
    List<Json> launches =
        result.launches().stream()
            .map(row -> new Json().put("label", row.label()).put("values", row.values()))
            .toList();
    WholeFile.write(
        file(hash),
        Json.result().put("error", result.error()).put("launches", launches).toString());
  }

  /** The point's result, unless there is none or a power cut has damaged its file. */
  Optional<PointResult> get(String hash) {
    if (!has(hash)) {
      return Optional.empty();
    }
    try {
      JsonNode root = JSON.readTree(file(hash).toFile());
      List<PointResult.Row> launches =
          root.path("launches").valueStream().map(PointStore::row).toList();
      return root.has("error")
          ? Optional.of(new PointResult(launches, root.path("error").asText()))
          : Optional.empty();
    } catch (JacksonException damaged) {
      return Optional.empty();
    } catch (IOException e) {
      throw FileErrors.cannotRead(file(hash), e);
    }
  }

  void remove(String hash) {
    try {
      Files.deleteIfExists(file(hash));
    } catch (IOException e) {
      throw FileErrors.cannotWrite(file(hash), e);
    }
  }

  private static PointResult.Row row(JsonNode launch) {
    Map<String, String> values = new LinkedHashMap<>();
    launch.path("values").forEachEntry((name, value) -> values.put(name, value.asText()));
    return new PointResult.Row(launch.path("label").asText(), values);
  }

  private Path file(String hash) {
    return folder.resolve(hash + ".json");
  }
}
