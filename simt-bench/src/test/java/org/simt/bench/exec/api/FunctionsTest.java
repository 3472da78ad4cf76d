package org.simt.bench.exec.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.simt.bench.exec.channel.Library;

class FunctionsTest {
  @Test
  void everyNameThatIsServedIsExported() {
    List<String> exported = Functions.ALL.stream().map(each -> each.stub().name()).toList();

    assertThat(Functions.served().keySet().stream().map(name -> name.replaceFirst("@1[23]", "")))
        .isSubsetOf(exported);
  }

  /** Numba takes a function's {@code _v2} wherever it finds one. */
  @Test
  void aDriverFunctionIsServedInAllItsVersions() {
    Set<String> served = Functions.served().keySet();

    assertThat(Functions.ALL)
        .filteredOn(each -> each.stub().library() == Library.DRIVER && each.served() == null)
        .extracting(each -> each.stub().name())
        .noneMatch(name -> served.contains(name.replaceFirst("_v\\d$", "")));
  }
}
