package org.simt.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrayIndexesTest {
  private static final List<String> JOBS = List.of("a", "b", "c", "d", "e");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0-1       | 0-1
          1-3%2     | 1-3%2
          7         | 7-7
          0-99%10   | 0-4%10
          0-15:4    | 0,4,8,12
          0,6,16-32 | 0,6,16,17,18
          3,1,3     | 1,3
          """)
  void anyArrayRunsEachJobOnceAndHasNoIdleTask(String typed, String submitted) {
    assertThat(ArrayIndexes.parse(typed).limit(JOBS.size())).hasToString(submitted);

    ArrayIndexes tasks = ArrayIndexes.parse(submitted);
    List<List<String>> shares =
        tasks.indexes().stream().map(task -> tasks.share(task, JOBS)).toList();
    assertThat(shares).noneMatch(List::isEmpty);
    assertThat(shares.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(JOBS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--array=", "--array=5-1", "-a0-9:0", "--arr=%4", "--array=0-99999999999"})
  void whatSbatchWouldRefuseIsRefused(String option) {
    assertThatThrownBy(() -> new SlurmArray(Path.of("slurm"), List.of(option)))
        .hasMessageContaining("give the tasks' indexes");
  }
}
