package org.simt;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.MemoryParameters;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.profile.counter.Measurements;
import org.simt.runtime.system.Device;
import org.simt.runtime.system.Span;
import org.simt.scheduler.occupancy.SmResources;
import org.simt.source.cuda.CudaCompiler;
import org.simt.source.java.JavaKernel;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.PtxParser;

/**
 * A simulated GPU, with its memory and caches.
 *
 * <pre>{@code
 * try (Gpu gpu = Gpu.create(GpuConfig.h100())) {
 *   DeviceFloats x = gpu.copyOf(input), y = gpu.floats(n);
 *   Kernel scale = gpu.load(Path.of("scale.ptx")).kernel("scale");
 *   Profile profile = scale.grid(4).block(256).launch(n, x, y);
 *   float[] result = y.toArray();
 * }
 * }</pre>
 *
 * <p>One thread at a time may use a GPU and what it made. Two GPUs share nothing, unless one {@link
 * Machine} made them.
 */
public final class Gpu extends Allocator implements AutoCloseable {
  private static final int MOST_HOST_THREADS = 256;

  private final GpuConfig config;
  private final SmResources smResources;
  private final Measurements.Clocks clocks;
  private final Host host;
  private final Device device;
  private final Map<Placement, MemoryPool> pools = new EnumMap<>(Placement.class);
  private final StringBuilder printed = new StringBuilder();
  private Consumer<String> output = printed::append;
  private int arraysMade;
  private int streamsMade;
  private boolean closed;

  Gpu(Host host, GpuConfig config, Settings settings) {
    this.host = host;
    this.config = config;
    smResources = config.smResources();
    clocks =
        new Measurements.Clocks(
            1e6 * settings.get(DeviceParameters.SM_CLOCK_MHZ),
            1e6 * settings.get(MemoryParameters.L2_CLOCK_MHZ),
            1e6 * settings.get(MemoryParameters.DRAM_CLOCK_MHZ));
    device = host.driver.attach(config, settings, text -> output.accept(text));
    boolean integrated = settings.get(SystemParameters.INTEGRATED);
    for (Placement placement : Placement.values()) {
      pools.put(placement, new MemoryPool(this, placement, integrated));
    }
  }

  /** Creates an H100. */
  public static Gpu create() {
    return create(GpuConfig.h100());
  }

  /** Creates a GPU. That is cheap: caches and SMs are built when a launch first needs them. */
  public static Gpu create(GpuConfig config) {
    return Machine.create(config, 1).gpu(0);
  }

  /** Returns the config that the GPU was created with. */
  public GpuConfig config() {
    return config;
  }

  /**
   * Loads a PTX file, or compiles a {@code .cu} file with the nvcc or clang on the {@code PATH}.
   *
   * @param compilerFlags for a {@code .cu} file, as nvcc spells them: {@code -G}, {@code -DN=4},
   *     {@code -Iinclude}
   */
  public KernelModule load(Path file, String... compilerFlags) {
    if (CudaCompiler.isSource(file)) {
      requireOpen();
      return loadPtx(file + " (as PTX)", CudaCompiler.toPtx(file, List.of(compilerFlags)));
    }
    if (compilerFlags.length > 0) {
      throw new InvalidInputException(
          file + ": only a .cu file takes compiler flags such as " + compilerFlags[0]);
    }
    return loadPtx(file.toString(), PtxParser.read(file));
  }

  /** Loads PTX text. Messages call it {@code kernel.ptx}. */
  public KernelModule loadPtx(String ptx) {
    return loadPtx("kernel.ptx", ptx);
  }

  /** Loads PTX text that messages call {@code name}. */
  public KernelModule loadPtx(String name, String ptx) {
    requireOpen();
    return new KernelModule(
        this, ptx, LinkedModule.link(PtxParser.parse(name, ptx), device.memory()));
  }

  /** Loads PTX from the class path, as {@link Class#getResourceAsStream} finds it. */
  public KernelModule loadResource(Class<?> neighbour, String name) {
    try (InputStream in = neighbour.getResourceAsStream(name)) {
      if (in == null) {
        throw new InvalidInputException(
            "there is no resource %s beside %s; on the module path, open its package to org.simt"
                .formatted(name, neighbour.getName()));
      }
      return loadPtx(name, PtxParser.read(name, in));
    } catch (IOException e) {
      throw new InvalidInputException(name + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /**
   * Compiles a static Java method as a kernel. It may use primitives, arrays of them, other static
   * methods, {@link Math} and {@link Simt}.
   *
   * @param method its name; for an overloaded one, with its types: {@code scale(int, float[])}
   * @throws InvalidInputException if there is no such method, or it uses what a kernel cannot
   */
  public Kernel compile(Class<?> owner, String method) {
    JavaKernel compiled = JavaKernel.compile(owner, method);
    return loadPtx(owner.getSimpleName() + '.' + compiled.name() + ".ptx", compiled.ptx())
        .kernel(compiled);
  }

  /**
   * Makes arrays in the host's page-locked memory. A {@link Stream} copies them at the link's full
   * rate while the host goes on, and a kernel can use them in place: over the link, or at no cost
   * on an integrated GPU.
   *
   * <p>The host reads and writes them without waiting for the GPU. If that races with a copy that
   * it has not waited for, it gets an {@link InvalidInputException}.
   */
  public Allocator pinned() {
    return pool(Placement.PINNED);
  }

  /** Makes arrays whose pages move to whoever touches them, or {@link Stream#prefetch}es them. */
  public Allocator unified() {
    return pool(Placement.UNIFIED);
  }

  /** Creates a stream. */
  public Stream newStream() {
    return newStream("stream " + ++streamsMade);
  }

  /** Creates a stream that the timeline and messages call {@code name}. */
  public Stream newStream(String name) {
    requireOpen();
    return new Stream(this, name);
  }

  /**
   * Waits for all that is in this GPU's streams.
   *
   * @throws org.simt.diagnostic.KernelFaultException if a launch among it faulted or deadlocked
   */
  public void synchronize() {
    host.await(host.driver.unseen(device, Span.NONE), null);
  }

  /**
   * Returns the host's simulated clock. It advances when the host queues work or waits for it, and
   * not while your own code runs.
   */
  public double seconds() {
    return host.seconds();
  }

  /** {@linkplain #synchronize Waits}, and returns what this GPU has done. */
  public Timeline timeline() {
    synchronize();
    return Timeline.of(
        host.driver.history().stream().filter(entry -> entry.gpu() == device.index()).toList());
  }

  /** Returns how many more bytes can be allocated. */
  public long availableBytes() {
    return device.memory().availableBytes();
  }

  /**
   * {@linkplain #synchronize Waits}, and empties every cache, as Nsight Compute does before a
   * launch. Otherwise they stay warm.
   */
  public void flushCaches() {
    synchronize();
    device.timed().flushCaches();
  }

  /** Sets how many host threads simulate a timed launch; 1 at first. It changes no result. */
  public void setHostThreads(int threads) {
    if (threads < 1 || threads > MOST_HOST_THREADS) {
      throw new InvalidInputException(
          "host threads must be from 1 to " + MOST_HOST_THREADS + ", not " + threads);
    }
    requireOpen();
    device.timed().setHostThreads(threads);
  }

  /** Sets how much {@code malloc} in kernels can hand out at once; 8 MiB at first, as in CUDA. */
  public void setHeapBytes(long bytes) {
    if (bytes < 0) {
      throw new InvalidInputException("the heap cannot have " + bytes + " bytes");
    }
    device.runtime().setHeapBytes(bytes);
  }

  /** Sends the text of each {@code printf} to {@code output}, as in {@code System.out::print}. */
  public void setOutput(Consumer<String> output) {
    this.output = output;
  }

  /** Returns what kernels have printed since the last call, unless {@link #setOutput} took it. */
  public String takeOutput() {
    String text = printed.toString();
    printed.setLength(0);
    return text;
  }

  /**
   * Frees all memory, and ends the host threads. Work that nobody has waited for is dropped, on
   * every GPU of the machine. Profiles remain valid.
   */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      host.driver.abandon();
      device.timed().setHostThreads(1);
      pools.values().forEach(MemoryPool::releaseAll);
      DeviceMemory memory = device.memory();
      memory.allocations().stream().filter(each -> each.home() == memory).forEach(memory::free);
    }
  }

  @Override
  public String toString() {
    return config.name();
  }

  @Override
  Storage allocate(long sizeBytes) {
    return pool(Placement.DEVICE).allocate(sizeBytes);
  }

  String nextArrayName() {
    return "array " + ++arraysMade;
  }

  void free(Allocation allocation, Placement placement) {
    host.awaitAll();
    pool(placement).release(allocation);
  }

  /** Refuses an array that has been freed, or that is not in this GPU's address space. */
  void requireReach(DeviceArray<?> array) {
    if (array.region().liveStorage().gpu().host != host) {
      throw new InvalidInputException(
          array.name() + " is on another GPU; copy it to this one, or make both with one Machine");
    }
  }

  Host host() {
    return host;
  }

  Device device() {
    return device;
  }

  SmResources smResources() {
    return smResources;
  }

  Measurements.Clocks clocks() {
    return clocks;
  }

  void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the GPU has been closed");
    }
  }

  private MemoryPool pool(Placement placement) {
    return Objects.requireNonNull(pools.get(placement));
  }
}
