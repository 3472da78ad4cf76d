package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OccupancyCommandTest {
  private static JsonNode occupancy(String gpu, int block, int registers, int shared) {
    return Terminal.run(
            "occupancy",
            "--gpu",
            gpu,
            "--block",
            block,
            "--registers",
            registers,
            "--shared",
            shared,
            "--json")
        .succeeded()
        .json();
  }

  @Test
  void sixtyFourRegistersHalveAnH100AndFortyEightLetInOneMoreBlock() {
    JsonNode result = occupancy("h100", 256, 64, 0);

    assertThat(result.get("blocksPerSm").asInt()).isEqualTo(4);
    assertThat(result.get("warpsPerSm").asInt()).isEqualTo(32);
    assertThat(result.get("occupancy").asDouble()).isEqualTo(0.5);
    assertThat(result.get("limitedBy")).map(JsonNode::asText).containsExactly("registers");
    assertThat(result.get("recommendedMaxRegisters").asInt()).isEqualTo(48);
  }

  @Test
  void anSmHoldsEightBlocksOfClustersSoLargerBlocksAreBetter() {
    JsonNode result =
        Terminal.run("occupancy", "--block", 128, "--registers", 32, "--cluster", 4, "--json")
            .succeeded()
            .json();

    assertThat(result.at("/clusters/activeClusters").asInt()).isEqualTo(248);
    assertThat(result.at("/clusters/blocksPerSm").asInt()).isEqualTo(8);
    assertThat(result.get("recommendedBlock").asInt()).isEqualTo(256);
  }

  @Test
  void aWorkloadBringsItsClusters() {
    assertThat(
            Terminal.run(
                    "occupancy",
                    "../reference/hopper-micro/cluster-placement",
                    "--kernel",
                    "of8-x112",
                    "--json")
                .succeeded()
                .json()
                .at("/clusters/activeClusters")
                .asInt())
        .isEqualTo(15);
  }

  @Test
  void aCapIsNoUseWhereSharedMemoryIsTheLimit() {
    JsonNode result = occupancy("t4", 128, 32, 32768);

    assertThat(result.get("limitedBy")).map(JsonNode::asText).containsExactly("shared-memory");
    assertThat(result.get("recommendedMaxRegisters").isNull()).isTrue();
    assertThat(result.get("recommendedBlock").asInt()).isEqualTo(512);
  }

  @Test
  void aBlockThatDoesNotFitIsAnAnswerAndNoError() {
    assertThat(occupancy("h100", 1024, 128, 0).get("blocksPerSm").asInt()).isZero();
  }

  @Test
  void anEstimateIsCalledOneAndGivesWayToTheBlock() {
    Path ptx = Path.of("../reference/apps/register-heavy/kernel.ptx");

    assertThat(Terminal.run("occupancy", ptx, "--block=128").succeeded().out())
        .contains("registers a thread (estimated)");
    JsonNode largest = Terminal.run("occupancy", ptx, "--block=1024", "--json").json();
    assertThat(largest.get("registersEstimated").asBoolean()).isTrue();
    assertThat(largest.get("registers").asInt()).isEqualTo(64);
    assertThat(largest.get("blocksPerSm").asInt()).isEqualTo(1);
  }

  @Test
  void aCompilerFlagMayBeOneThatTheCommandHasToo() {
    Terminal run = Terminal.run("occupancy", Sample.STORED, "--cuda-flag=-G");

    assertThat(run.err()).contains("only a .cu file takes compiler flags such as -G");
  }

  @Test
  void aWorkloadGivesItsOwnNumbersAndThreeCurves() {
    assertThat(Terminal.run("occupancy", Sample.STORED).succeeded().out())
        .contains("blocks of 32 threads, 16 registers a thread, 1,024 bytes of shared memory")
        .contains("block size: 256 threads would give 100.0%")
        .contains("against threads a block", "against registers", "against shared memory");
  }
}
