package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Arguments;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Capture;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.CudaFunction;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Dim3;
import org.simt.bench.exec.cuda.KernelWork;
import org.simt.bench.exec.cuda.KernelWork.Configuration;
import org.simt.bench.exec.cuda.Work;
import org.simt.diagnostic.InvalidInputException;

/** Launching kernels. */
final class LaunchCalls {
  private static final int ATTRIBUTE_BYTES = 72;
  static final int COOPERATIVE = 2;
  static final int CLUSTER_DIMENSION = 4;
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
        call, stream, kernel, new Configuration(grid, block, shared, false), arguments, call.at(0));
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
        call, stream, kernel, new Configuration(grid, block, shared, true), arguments, call.at(0));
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
        new Configuration(new Dim3(gridX, gridY, gridZ), new Dim3(x, y, z), shared, false);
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

  /**
   * The struct has a grid, a block, shared bytes, a stream, attributes and their number. The
   * attributes that are not read here are hints, or let a launch start sooner than it does.
   */
  @Serves("cuLaunchKernelEx")
  static void launchConfigured(
      Call call, Pointer configuration, long kernel, Pointer arguments, Pointer extra) {
    ByteBuffer struct = configuration.read(52);
    CudaStream stream = call.stream(struct.getLong(32));
    boolean cooperative = false;
    List<Work> events = new ArrayList<>();
    for (long i = 0; i < struct.getInt(48); i++) {
      ByteBuffer attribute = call.at(struct.getLong(40) + i * ATTRIBUTE_BYTES).read(24);
      switch (attribute.getInt(0)) {
        case COOPERATIVE -> cooperative = attribute.getInt(8) != 0;
        case CLUSTER_DIMENSION -> requireNoCluster(Dim3.in(attribute, 8));
        case PROGRAMMATIC_EVENT, LAUNCH_COMPLETION_EVENT ->
            events.add(
                new CudaEvent.Recording(
                    call.process().handles().get(CudaEvent.class, attribute.getLong(8))));
        default -> {}
      }
    }
    long shared = call.isRuntime() ? struct.getLong(24) : struct.getInt(24);
    Configuration wanted =
        new Configuration(Dim3.in(struct, 0), Dim3.in(struct, 12), shared, cooperative);
    submit(call, stream, kernel, wanted, arguments, extra);
    events.forEach(stream::submit);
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

  static void requireNoCluster(Dim3 size) {
    if (size.x() > 1 || size.y() > 1 || size.z() > 1) {
      throw new InvalidInputException("a launch asks for clusters, which simt does not have");
    }
  }
}
