package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Advice;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Location;
import org.simt.runtime.Context;
import org.simt.runtime.Placement;
import org.simt.runtime.Region;

/** Prefetches of managed memory, and advice on it. CUDA 13 names a place where 12 has a device. */
final class ManagedCalls {

  private static final int ATTACH_SINGLE = 4;
  private static final int KINDS_OF_ADVICE = 6;
  private static final int MOST_PLACES = 1 << 16;

  /** {@code cudaMemRangeAttribute}, in its order from 1. */
  private enum RangeAttribute {
    READ_MOSTLY,
    PREFERRED,
    ACCESSED_BY,
    PREFETCHED,
    PREFERRED_TYPE,
    PREFERRED_ID,
    PREFETCHED_TYPE,
    PREFETCHED_ID
  }

  private ManagedCalls() {}

  @Serves({"cudaMemPrefetchAsync@12", "cuMemPrefetchAsync"})
  static void prefetchToDevice(Call call, long start, long bytes, int device, CudaStream stream) {
    prefetch(call, start, bytes, Location.ofDevice(device), 0, stream);
  }

  @Serves({"cudaMemPrefetchAsync@13", "cudaMemPrefetchAsync_v2", "cuMemPrefetchAsync_v2"})
  static void prefetch(
      Call call, long start, long bytes, Location place, int flags, CudaStream stream) {
    CudaAllocation owner = managed(call, start, bytes);
    CudaError.INVALID_VALUE.unless(flags == 0);
    Context target = place.isDevice() ? call.process().primary(place.id()).gpu() : null;
    place.in(call.process());
    Region part = owner.region().part(start - owner.address(), bytes);
    stream.submit(
        into -> {
          if (part.placement() == Placement.UNIFIED) {
            into.queue().prefetch(part, target);
          }
        });
    owner.advice().set(Advice.Topic.LAST_PREFETCHED, place, start - owner.address(), bytes, true);
  }

  @Serves({"cudaMemAdvise@12", "cuMemAdvise"})
  static void adviseForDevice(Call call, long start, long bytes, int advice, int device) {
    advise(call, start, bytes, advice, Location.ofDevice(device));
  }

  /** The kinds of advice set and unset each topic in turn. */
  @Serves({"cudaMemAdvise@13", "cudaMemAdvise_v2", "cuMemAdvise_v2"})
  static void advise(Call call, long start, long bytes, int advice, Location place) {
    CudaAllocation owner = managed(call, start, bytes);
    CudaError.INVALID_VALUE.unless(advice >= 1 && advice <= KINDS_OF_ADVICE);
    Advice.Topic topic = Advice.Topic.values()[(advice - 1) / 2];
    boolean sets = advice % 2 == 1;
    boolean named = topic == Advice.Topic.ACCESSED_BY || (topic == Advice.Topic.PREFERRED && sets);
    Location meant = named ? place.in(call.process()) : Location.NONE;
    owner.advice().set(topic, meant, start - owner.address(), bytes, sets);
  }

  @Serves({"cudaMemRangeGetAttribute", "cuMemRangeGetAttribute"})
  static void getAttribute(
      Call call, Pointer value, long room, int attribute, long start, long bytes) {
    CudaAllocation owner = managed(call, start, bytes);
    CudaError.INVALID_VALUE.unless(attribute >= 1 && attribute <= RangeAttribute.values().length);
    RangeAttribute wanted = RangeAttribute.values()[attribute - 1];
    Advice.Topic topic =
        switch (wanted) {
          case READ_MOSTLY -> Advice.Topic.READ_MOSTLY;
          case PREFERRED, PREFERRED_TYPE, PREFERRED_ID -> Advice.Topic.PREFERRED;
          case ACCESSED_BY -> Advice.Topic.ACCESSED_BY;
          case PREFETCHED, PREFETCHED_TYPE, PREFETCHED_ID -> Advice.Topic.LAST_PREFETCHED;
        };
    long most = topic == Advice.Topic.ACCESSED_BY ? MOST_PLACES : 1;
    CudaError.INVALID_VALUE.unless(
        room > 0 && room % Integer.BYTES == 0 && room <= most * Integer.BYTES);
    List<Location> places = owner.advice().get(topic, start - owner.address(), bytes);
    ByteBuffer answers = Pointer.buffer((int) room);
    for (int i = 0; answers.hasRemaining(); i++) {
      Location place = i < places.size() ? places.get(i) : Location.NONE;
      answers.putInt(
          switch (wanted) {
            case READ_MOSTLY -> places.size();
            case PREFERRED_TYPE, PREFETCHED_TYPE -> place.type();
            case PREFERRED_ID, PREFETCHED_ID -> place.id();
            case PREFERRED, ACCESSED_BY, PREFETCHED -> place.ordinal();
          });
    }
    value.write(answers);
  }

  @Serves({"cudaMemRangeGetAttributes", "cuMemRangeGetAttributes"})
  static void getAttributes(
      Call call,
      Pointer values,
      Pointer rooms,
      Pointer attributes,
      long count,
      long start,
      long bytes) {
    for (long i = 0; i < count; i++) {
      Pointer value = values.plus(i * Long.BYTES).getPointer();
      long room = rooms.plus(i * Long.BYTES).getLong();
      getAttribute(call, value, room, attributes.plus(i * Integer.BYTES).getInt(), start, bytes);
    }
  }

  /** Host and kernels may use managed memory at once, so attaching it changes nothing. */
  @Serves({"cudaStreamAttachMemAsync", "cuStreamAttachMemAsync"})
  static void attach(Call call, CudaStream stream, long start, long bytes, int flags) {
    CudaAllocation owner = managed(call, start, 1);
    CudaError.INVALID_VALUE.unless(
        start == owner.address() && (bytes == 0 || bytes == owner.region().sizeBytes()));
    CudaError.INVALID_VALUE.unless(
        flags == CudaAllocation.ATTACH_GLOBAL
            || flags == CudaAllocation.ATTACH_HOST
            || (flags == ATTACH_SINGLE && !stream.isLegacy()));
    stream.submit(into -> {});
  }

  static CudaAllocation managed(Call call, long start, long bytes) {
    call.context();
    CudaAllocation owner = CudaError.INVALID_VALUE.ifNull(call.process().allocations().find(start));
    CudaError.INVALID_VALUE.unless(
        owner.isManaged()
            && bytes > 0
            && bytes <= owner.region().sizeBytes() - (start - owner.address()));
    return owner;
  }
}
