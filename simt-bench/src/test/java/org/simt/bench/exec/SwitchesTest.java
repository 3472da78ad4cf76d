package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the program's own environment does to CUDA. */
@Timeout(120)
class SwitchesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"'2,0', 0 2", "'1,7,0', 0 1", "'', 100 -1", "'-1,0', 100 -1", "'1,1', 101 -1"})
  void visibleDevicesEndWithTheFirstThatIsNone(String visible, String errorAndCount)
      throws IOException {
    String main =
        """
        int cudaGetDeviceCount(), count = -1;
        setenv("CUDA_VISIBLE_DEVICES", "LIST", 1);
        SHOW(cudaGetDeviceCount(&count));
        SHOW(count);
        """;

    assertThat(CProgram.of(folder, main.replace("LIST", visible)).run(3).out())
        .isEqualTo(errorAndCount);
  }

  @Test
  void aBlockingLaunchLeavesNothingToWaitFor() throws IOException {
    String main =
        """
        int cudaStreamQuery();
        setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
        launch("digit", NULL, words(), 1, 2000);
        SHOW(cudaStreamQuery(NULL));
        """;

    assertThat(CProgram.of(folder, main).run().out()).isEqualTo("0");
  }
}
