package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Arguments;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Capture;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.CudaFunction;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Dim3;
import org.simt.bench.exec.cuda.KernelWork;
import org.simt.bench.exec.cuda.KernelWork.Attributes;
import org.simt.bench.exec.cuda.KernelWork.Configuration;
import org.simt.bench.exec.cuda.Work;

/** Launching kernels. */
final class LaunchCalls {
  static final int CONFIGURATION_BYTES = 52;
  private static final int ATTRIBUTE_BYTES = 72;
  static final int COOPERATIVE = 2;
  static final int CLUSTER_DIMENSION = 4;
  private static final int CLUSTER_POLICY = 5;
  private static final int LAST_CLUSTER_POLICY = 2;
  private static final int PROGRAMMATIC_EVENT = 7;
  private static final int LAUNCH_COMPLETION_EVENT = 12;

  private LaunchCalls() {}

  @Serves({"__cudaLaunchKernel", "cudaLaunchKernel"})
  static void launch(
      Call call,
      long kernel,
      Dim3 grid,
      Dim3 block,
      Pointer arguments,
      long shared,
      CudaStream stream) {
    submit(
        call,
        stream,
        kernel,
        new Configuration(grid, block, shared, Attributes.NONE),
        arguments,
        call.at(0));
  }

  @Serves("cudaLaunchCooperativeKernel")
  static void launchCooperative(
      Call call,
      long kernel,
      Dim3 grid,
      Dim3 block,
      Pointer arguments,
      long shared,
      CudaStream stream) {
    submit(
        call,
        stream,
        kernel,
        new Configuration(grid, block, shared, Attributes.NONE.withCooperation(true)),
        arguments,
        call.at(0));
  }

  @Serves("cuLaunchKernel")
  static void launchByDriver(
      Call call,
      long kernel,
      int gridX,
      int gridY,
      int gridZ,
      int x,
      int y,
      int z,
      int shared,
      CudaStream stream,
      Pointer arguments,
      Pointer extra) {
    Configuration wanted =
        new Configuration(
            new Dim3(gridX, gridY, gridZ), new Dim3(x, y, z), shared, Attributes.NONE);
    submit(call, stream, kernel, wanted, arguments, extra);
  }

  @Serves("cuLaunchCooperativeKernel")
  static void launchCooperativeByDriver(
      Call call,
      long kernel,
      int gridX,
      int gridY,
      int gridZ,
      int x,
      int y,
      int z,
      int shared,
      CudaStream stream,
      Pointer arguments) {
    launchCooperative(
        call, kernel, new Dim3(gridX, gridY, gridZ), new Dim3(x, y, z), arguments, shared, stream);
  }

  @Serves("cudaLaunchKernelExC")
  static void launchConfigured(Call call, Pointer configuration, long kernel, Pointer arguments) {
    launchConfigured(call, configuration, kernel, arguments, call.at(0));
  }

  @Serves("cuLaunchKernelEx")
  static void launchConfigured(
      Call call, Pointer configuration, long kernel, Pointer arguments, Pointer extra) {
    ByteBuffer struct = configuration.read(CONFIGURATION_BYTES);
    CudaStream stream = call.stream(struct.getLong(32));
    List<Work> events = new ArrayList<>();
    for (ByteBuffer attribute : attributesOf(call, struct)) {
      if (attribute.getInt(0) == PROGRAMMATIC_EVENT
          || attribute.getInt(0) == LAUNCH_COMPLETION_EVENT) {
        events.add(
            new CudaEvent.Recording(
                call.process().handles().get(CudaEvent.class, attribute.getLong(8))));
      }
    }
    submit(call, stream, kernel, configurationOf(call, struct), arguments, extra);
    events.forEach(stream::submit);
  }

  /**
   * The struct has a grid, a block, shared bytes, a stream, attributes and their number. Events
   * aside, the attributes that are not kept here are hints, or let a launch start sooner than it
   * does.
   */
  static Configuration configurationOf(Call call, ByteBuffer struct) {
    Attributes kept = Attributes.NONE;
    for (ByteBuffer attribute : attributesOf(call, struct)) {
      int value = attribute.getInt(8);
      switch (attribute.getInt(0)) {
        case COOPERATIVE -> kept = kept.withCooperation(value != 0);
        case CLUSTER_DIMENSION -> kept = kept.withCluster(Dim3.in(attribute, 8));
        case CLUSTER_POLICY ->
            CudaError.INVALID_VALUE.unless(value >= 0 && value <= LAST_CLUSTER_POLICY);
        default -> {}
      }
    }
    long shared = call.isRuntime() ? struct.getLong(24) : struct.getInt(24);
    return new Configuration(Dim3.in(struct, 0), Dim3.in(struct, 12), shared, kept);
  }

  private static List<ByteBuffer> attributesOf(Call call, ByteBuffer struct) {
    List<ByteBuffer> attributes = new ArrayList<>();
    for (long i = 0; i < struct.getInt(48); i++) {
      attributes.add(call.at(struct.getLong(40) + i * ATTRIBUTE_BYTES).read(24));
    }
    return attributes;
  }

  /**
   * Earlier kernels' output appears first. A launch that is refused spoils its stream's capture.
   */
  private static void submit(
      Call call,
      CudaStream stream,
      long kernel,
      Configuration wanted,
      Pointer arguments,
      Pointer extra) {
    call.flushOutput();
    try {
      stream.submit(work(call, kernel, wanted, arguments, extra));
    } catch (RuntimeException refused) {
      Optional.ofNullable(call.process().captures().of(stream)).ifPresent(Capture::invalidate);
      throw refused;
    }
    if (call.process().switches().blocksLaunches() && !stream.isCapturing()) {
      stream.synchronize(call);
    }
  }

  static KernelWork work(
      Call call, long kernel, Configuration wanted, Pointer arguments, Pointer extra) {
    CudaFunction function = call.process().registrations().function(call, kernel);
    return KernelWork.of(call, function, wanted, Arguments.read(function, arguments, extra));
  }
}
