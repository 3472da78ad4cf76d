package org.simt.bench.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void aFileHasNoNameUntilItIsWhole() {
    Path file = folder.resolve("new/result.txt");

    WholeFile.write(
        file,
        out -> {
          out.write('a');
          out.flush();
          assertThat(file).doesNotExist();
        });

    assertThat(file).hasContent("a");
  }

  @Test
  void aKilledRunsPartialFileIsRemovedAndALiveOnesIsNot() throws IOException {
    Path abandoned = Files.writeString(folder.resolve(".simt-12ab.partial"), "half");
    Files.writeString(folder.resolve("users.partial"), "kept");

    WholeFile.write(folder.resolve("result.txt"), out -> WholeFile.prepareFolder(folder));

    assertThat(abandoned).doesNotExist();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result.txt", "users.partial");
  }

  @Test
  void aFailedWriteLeavesTheOlderFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("result.txt"), "older");
    WholeFile.Contents failing =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(() -> WholeFile.write(file, failing))
        .hasMessage(file + ": cannot be written: No space left on device");

    assertThat(file).hasContent("older");
    assertThat(folder.toFile().list()).containsExactly("result.txt");
  }
}
