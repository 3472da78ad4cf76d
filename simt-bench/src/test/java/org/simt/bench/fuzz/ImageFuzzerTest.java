package org.simt.bench.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageFuzzerTest {
  private static final Path SEEDS = Path.of("src/test/resources/org/simt/bench/exec/code");
  private static final int MUTANTS = Integer.getInteger("simt.test.mutants", 200);
  private static final byte[] EXTREMES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

  @ParameterizedTest
  @ValueSource(strings = {"zstd.fatbin", "lz4.fatbin", "cuda13.cubin", "linked.wrapper"})
  void aDamagedImageIsRefusedOrLoads(String name) throws IOException {
    byte[] whole = Files.readAllBytes(SEEDS.resolve(name));
    assertThat(ImageFuzzer.loads(whole)).as("the image as it is").isTrue();
    SplittableRandom random = new SplittableRandom(1);
    int loaded = 0;
    for (int mutant = 0; mutant < MUTANTS; mutant++) {
      byte[] damaged =
          Arrays.copyOf(whole, mutant % 10 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
      // Most sizes and offsets stand near the start.
      int at = random.nextInt(mutant % 2 == 0 ? damaged.length : Math.min(damaged.length, 128));
      int end = Math.min(at + 1 + random.nextInt(8), damaged.length);
      Arrays.fill(damaged, at, end, EXTREMES[random.nextInt(EXTREMES.length)]);
      loaded += ImageFuzzer.loads(damaged) ? 1 : 0;
    }
    assertThat(loaded).as("the damaged images that loaded").isBetween(1, MUTANTS - 1);
  }
}
