package org.simt.bench.exec.cuda;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.Region;

/** Repeats the low one, two or four bytes of a value over some rows. */
public record Fill(Rows to, Box box, int value, int elementBytes) implements Work {
  /** Does what {@code cudaMemset} does: it waits only if the host can see the memory. */
  public void run(Call call) {
    CudaStream stream = call.stream(0);
    start(stream);
    if (!box.isEmpty() && target(call.process()).onHost()) {
      stream.synchronize(call);
    }
  }

  /** Does what {@code cudaMemsetAsync} does. */
  public void start(CudaStream stream) {
    if (!box.isEmpty()) {
      validate(stream.context().process());
      stream.submit(this);
    }
  }

  /** Refuses a fill that could not be queued now. */
  public void validate(CudaProcess process) {
    target(process);
  }

  @Override
  public void enqueue(CudaStream stream) {
    Place target = target(stream.context().process());
    stream.queue().fill(requireNonNull(target.checkedPart(box)), box.bytes(), () -> write(target));
  }

  private Place target(CudaProcess process) {
    Place target = Place.of(process, to, box, true);
    CudaError.INVALID_VALUE.unless(
        target.region() != null && (to.address() | to.pitch()) % elementBytes == 0);
    return target;
  }

  private void write(Place target) {
    byte[] element =
        Arrays.copyOf(Pointer.buffer(Integer.BYTES).putInt(value).array(), elementBytes);
    if (to.spanOf(box) == box.bytes() && Arrays.equals(element, new byte[elementBytes])) {
      target.regions().forEach(Region::clear);
      return;
    }
    for (long slice = 0; slice < box.depth(); slice++) {
      for (long row = 0; row < box.height(); row++) {
        target.parts(to.offsetOf(row, slice), box.widthBytes()).forEach(part -> part.fill(element));
      }
    }
  }
}
