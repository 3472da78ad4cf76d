package org.simt.examples.bugs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.testing.SimtAssertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.profile.Profile;

class BugsTest {
  private final Gpu gpu = Gpu.create(GpuConfig.preset("tiny"));

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void aHandOffBetweenLanesIsARaceEvenWhenTheAnswerIsRight() {
    DeviceInts values = gpu.copyOf(IntStream.range(0, 32).toArray());
    Launch launch = gpu.compile(LaneHandOff.class, "trusting").grid(1).block(32);

    Profile profile = launch.checked().launch(values);

    assertThat(values.toArray()).startsWith(1, 0, 3, 2);
    assertThat(profile).hasFinding(Finding.Kind.RACE, 16);
    assertThat(profile.findings().get(0).message()).contains("LaneHandOff.java:15");
  }

  @Test
  void aWarpBarrierOrdersTheHandOff() {
    DeviceInts values = gpu.copyOf(IntStream.range(0, 32).toArray());
    Launch launch = gpu.compile(LaneHandOff.class, "synchronised").grid(1).block(32);

    assertThat(launch.checked().launch(values)).hasNoFindings();
    assertThat(values.toArray()).startsWith(1, 0, 3, 2);
  }

  @Test
  void plainIncrementsAreLostAndAtomicOnesAreNot() {
    DeviceInts lossy = gpu.copyOf(new int[1]);
    DeviceInts exact = gpu.copyOf(new int[1]);

    assertThat(gpu.compile(LostUpdate.class, "plain").grid(4).block(64).checked().launch(lossy))
        .hasFinding(Finding.Kind.RACE, 10);
    assertThat(gpu.compile(LostUpdate.class, "atomic").grid(4).block(64).checked().launch(exact))
        .hasNoFindings();

    assertThat(lossy.toArray()[0]).isBetween(1, 256 / 32);
    assertThat(exact.toArray()).containsExactly(256);
  }

  @Test
  void waitingForTheNextBlockHangsWithOneBlockMoreThanFits() {
    Kernel kernel = gpu.compile(AbsentBlock.class, "byIndex");
    int fit = kernel.grid(1).occupancy().blocksPerSm() * (int) gpu.config().number("sm.count");

    assertThat(kernel.grid(fit).checked().launch(gpu.copyOf(new int[fit]))).hasNoFindings();

    Profile hung = kernel.grid(fit + 1).checked().launch(gpu.copyOf(new int[fit + 1]));
    assertThat(hung).hasFinding(Finding.Kind.DEADLOCK);
    assertThat(hung.findings().get(0).message()).contains("blocks cannot start until one ends");
  }

  @Test
  void waitingByTicketWorksOnAnyGrid() {
    DeviceInts done = gpu.copyOf(new int[200]);
    Launch launch = gpu.compile(AbsentBlock.class, "byTicket").grid(200).checked();

    assertThat(launch.launch(done, gpu.copyOf(new int[1]))).hasNoFindings();
    assertThat(done.toArray()).containsOnly(1);
  }
}
