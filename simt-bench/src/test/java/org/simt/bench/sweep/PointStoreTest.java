package org.simt.bench.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.simt.bench.cli.Sample;

class PointStoreTest {
  @Test
  void aPointStoredInFormat1IsStillRead() {
    PointResult point = new PointStore(Sample.STORED).get("point").orElseThrow();

    assertThat(point.succeeded()).isTrue();
    assertThat(point.cycles()).isEqualTo(4900);
  }

  @Test
  void noDamagedByteOrLengthGivesAnotherResult(@TempDir Path folder) throws IOException {
    PointStore store = new PointStore(folder);
    PointResult point = new PointStore(Sample.STORED).get("point").orElseThrow();
    store.put("key", point);
    assertThat(store.get("key")).contains(point);
    Path file = folder.resolve("key.json");
    byte[] whole = Files.readAllBytes(file);

    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 1;
      byte[] zeroed = whole.clone();
      Arrays.fill(zeroed, 0, at + 1, (byte) 0);
      for (byte[] damaged : List.of(flipped, zeroed, Arrays.copyOf(whole, Math.max(0, at - 1)))) {
        Files.write(file, damaged);
        assertThat(store.get("key")).as(new String(damaged, UTF_8)).isEmpty();
      }
    }
  }

  @Test
  void neitherOtherJsonNorAnotherPointsFileIsAPoint(@TempDir Path folder) throws IOException {
    PointStore store = new PointStore(folder);
    store.put("other", new PointStore(Sample.STORED).get("point").orElseThrow());

    for (String text :
        List.of(
            "[]", "null", "{\"error\": \"\"}", Files.readString(folder.resolve("other.json")))) {
      Files.writeString(folder.resolve("key.json"), text);
      assertThat(store.get("key")).as(text).isEmpty();
    }
  }
}
