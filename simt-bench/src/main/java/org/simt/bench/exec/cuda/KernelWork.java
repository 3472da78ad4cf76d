package org.simt.bench.exec.cuda;

import org.simt.bench.exec.channel.Library;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;
import org.simt.scheduler.occupancy.Limiter;
import org.simt.scheduler.occupancy.Occupancy;

/** A launch that CUDA has accepted, with its own copy of the arguments. */
public record KernelWork(
    CudaFunction function, Configuration wanted, LaunchShape shape, byte[] parameters)
    implements Work {
  /** What a program says of a launch beside its kernel and its arguments. */
  public record Configuration(Dim3 grid, Dim3 block, long sharedBytes, boolean cooperative) {}

  /** Refuses a launch as CUDA would. */
  public static KernelWork of(
      Call call, CudaFunction function, Configuration wanted, byte[] parameters) {
    LaunchShape shape = shapeOf(call, function, wanted);
    Occupancy occupancy = shape.occupancy();
    if (occupancy.blocksPerSm() == 0) {
      throw (occupancy.limit(Limiter.REGISTERS) == 0
              ? CudaError.LAUNCH_OUT_OF_RESOURCES
              : CudaError.INVALID_VALUE)
          .exception();
    }
    requireFit(shape, CudaError.INVALID_VALUE);
    if (wanted.cooperative) {
      shape = shape.asCooperative();
      requireFit(shape, CudaError.COOPERATIVE_LAUNCH_TOO_LARGE);
    }
    return new KernelWork(function, wanted, shape, parameters);
  }

  public KernelWork withCooperation(Call call, boolean cooperative) {
    Configuration other =
        new Configuration(wanted.grid, wanted.block, wanted.sharedBytes, cooperative);
    return of(call, function, other, parameters);
  }

  @Override
  public void enqueue(CudaStream stream) {
    CudaContext context = stream.context();
    CudaProcess process = context.process();
    CudaError.INVALID_HANDLE.unless(function.context() == context);
    LaunchWatcher.Watch watch =
        process
            .session()
            .watch(
                number ->
                    new KernelLaunch(
                        number,
                        context.gpu(),
                        process.driver(),
                        shape,
                        LaunchOptions.DEFAULT,
                        parameters));
    RunningKernel running = new RunningKernel(process, watch);
    stream
        .queue()
        .launch(watch.shape(), watch.options().withProgress(running), parameters)
        .listen(running);
  }

  private static LaunchShape shapeOf(Call call, CudaFunction function, Configuration wanted) {
    CudaError badSize =
        call.library() == Library.RUNTIME_12
            ? CudaError.INVALID_CONFIGURATION
            : CudaError.INVALID_VALUE;
    LaunchShape shape;
    try {
      shape =
          LaunchShape.of(function.kernel(), wanted.grid.x(), wanted.grid.y(), wanted.grid.z())
              .withBlock(wanted.block.x(), wanted.block.y(), wanted.block.z());
    } catch (InvalidInputException outOfRange) {
      throw badSize.exception();
    }
    int mostThreads = function.context().gpu().config().smResources().maxBlockThreads();
    badSize.unless(wanted.block.x() * wanted.block.y() * wanted.block.z() <= mostThreads);
    CudaError.INVALID_VALUE.unless(
        wanted.sharedBytes >= 0 && wanted.sharedBytes <= function.maxDynamicSharedBytes());
    return shape.withDynamicSharedBytes((int) wanted.sharedBytes);
  }

  private static void requireFit(LaunchShape shape, CudaError error) {
    try {
      shape.requireFit();
    } catch (InvalidInputException refused) {
      throw error.exception();
    }
  }
}
