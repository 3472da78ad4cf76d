package org.simt.bench.report.study;

import static org.simt.config.parameter.SmParameters.FP16_LANES;
import static org.simt.config.parameter.SmParameters.FP32_LANES;
import static org.simt.config.parameter.SmParameters.FP64_INTERVAL;
import static org.simt.config.parameter.SmParameters.TENSOR_FP64_INTERVAL;
import static org.simt.config.parameter.SmParameters.TENSOR_INTERVAL;
import static org.simt.config.parameter.SmParameters.TENSOR_NARROW_SPEEDUP;
import static org.simt.config.parameter.SmParameters.WGMMA_INTERVAL;

import java.util.EnumMap;
import java.util.Map;
import org.simt.config.GpuConfig;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;
import org.simt.profile.counter.Flops;
import org.simt.profile.counter.Measurements;
import org.simt.profile.counter.Precision;

/** The floating-point and tensor operations that a launch did, and that its GPU could do. */
final class Arithmetic {
  /** A pass of the tensor core is an m16n8k8 of 16-bit inputs, or an m8n8k4 of doubles. */
  private static final double PASS_OPERATIONS = 2 * 16 * 8 * 8;

  private static final double FP64_PASS_OPERATIONS = 2 * 8 * 8 * 4;

  private Arithmetic() {}

  static Map<Precision, Double> count(Map<Measurements.Line, CounterValues> lines) {
    Map<Precision, Double> operations = new EnumMap<>(Precision.class);
    lines.forEach(
        (line, values) -> {
          Flops flops = line.flops();
          if (flops != null) {
            double lanes =
                flops.precision().usesTensorCores() ? 1 : LineCounts.of(values).workingLanes();
            double each = (double) flops.operations() * values.get(Counter.EXECUTIONS);
            operations.merge(flops.precision(), each * lanes, Double::sum);
          }
        });
    operations.values().removeIf(count -> count == 0);
    return operations;
  }

  /** The operations that one sub-core can do in a cycle. Only {@code wgmma} has the full rate. */
  static double peakPerCycle(Precision precision, GpuConfig gpu, boolean byWarpgroups) {
    double tensor =
        PASS_OPERATIONS / gpu.number((byWarpgroups ? WGMMA_INTERVAL : TENSOR_INTERVAL).key());
    double narrow = tensor * gpu.number(TENSOR_NARROW_SPEEDUP.key());
    return switch (precision) {
      case FP16 -> 4 * gpu.number(FP16_LANES.key());
      case FP32 -> 2 * gpu.number(FP32_LANES.key());
      case FP64 -> 2 * LineCounts.LANES / gpu.number(FP64_INTERVAL.key());
      case TENSOR_8 -> 2 * tensor;
      case TENSOR_8_NARROW -> 2 * narrow;
      case TENSOR_16 -> tensor;
      case TENSOR_16_NARROW -> narrow;
      case TENSOR_TF32 -> tensor / 2;
      case TENSOR_FP64 -> FP64_PASS_OPERATIONS / gpu.number(TENSOR_FP64_INTERVAL.key());
    };
  }
}
