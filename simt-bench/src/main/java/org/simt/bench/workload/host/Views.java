package org.simt.bench.workload.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.simt.CudaArray;
import org.simt.DeviceBytes;
import org.simt.Struct;
import org.simt.Surface;
import org.simt.TensorMap;
import org.simt.Texture;
import org.simt.bench.io.yaml.Place;
import org.simt.bench.workload.spec.Argument;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.TensorMapSpec;
import org.simt.bench.workload.spec.TextureSpec;
import org.simt.bench.workload.spec.ViewSpec;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.diagnostic.InvalidInputException;

/** A workload's tensor maps, textures and surfaces on a GPU, with the CUDA arrays behind them. */
final class Views {
  /** The one array of a buffer, and the first entry that asked for it. */
  private record Shared(CudaArray array, ViewSpec.OfTexels entry) {}

  private final Map<String, DeviceBuffer> buffers;
  private final Map<String, Object> byName = new HashMap<>();
  private final Map<String, Shared> arrays = new LinkedHashMap<>();
  private final Set<String> withSurfaces = new HashSet<>();
  private final Set<String> stale = new HashSet<>();

  /** The buffers must have their first contents. */
  Views(WorkloadSpec workload, Map<String, DeviceBuffer> buffers) {
    this.buffers = buffers;
    List<ViewSpec.OfTexels> objects = new ArrayList<>();
    for (ViewSpec view : workload.views()) {
      if (view instanceof TensorMapSpec map) {
        byName.put(map.name(), map.place().explain(() -> map.encode(memory(map.buffer()))));
      } else {
        objects.add((ViewSpec.OfTexels) view);
      }
    }
    objects.sort(
        Comparator.comparingInt(each -> each.handle() == 0 ? Integer.MAX_VALUE : each.handle()));
    objects.forEach(this::add);
    workload.launches().forEach(this::requireNoArrayByAddress);
  }

  /** What a launch passes for one. */
  Object get(String name) {
    return requireNonNull(byName.get(name), name);
  }

  /** Adds a tensor map to a struct, or the handle of a texture or a surface. */
  Struct append(Struct struct, String name) {
    return get(name) instanceof TensorMap map ? struct.tensorMap(map) : struct.int64(handle(name));
  }

  private long handle(String name) {
    return get(name) instanceof Texture texture ? texture.handle() : ((Surface) get(name)).handle();
  }

  /** Copies each buffer to its CUDA array again. */
  void refill() {
    arrays.forEach((buffer, shared) -> shared.array.copyFrom(memory(buffer)));
    stale.clear();
  }

  /** Notes that kernels are about to run. */
  void expectWrites() {
    stale.addAll(withSurfaces);
  }

  /** Brings a buffer up to date with its CUDA array. It is not part of a run's timeline. */
  void copyBack(String buffer) {
    if (stale.remove(buffer)) {
      requireNonNull(arrays.get(buffer)).array.copyTo(memory(buffer));
    }
  }

  /** A GPU counts its handles, so an object is made again until it has the one that it needs. */
  private void add(ViewSpec.OfTexels view) {
    do {
      byName.put(view.name(), view.place().explain(() -> create(view)));
    } while (handle(view.name()) < view.handle());
    if (view.handle() != 0 && handle(view.name()) != view.handle()) {
      throw view.place()
          .error(
              "'%s' cannot have the 'handle' %s, which is taken"
                  .formatted(view.name(), view.handle()));
    }
  }

  private Object create(ViewSpec.OfTexels view) {
    if (view instanceof TextureSpec texture) {
      return texture.create(
          view.texels().isCudaArray()
              ? Texture.of(arrayOf(view))
              : Texture.of(view.texels().in(memory(view.buffer()))));
    }
    withSurfaces.add(view.buffer());
    return Surface.of(arrayOf(view));
  }

  private CudaArray arrayOf(ViewSpec.OfTexels view) {
    Shared shared =
        arrays.computeIfAbsent(
            view.buffer(),
            buffer -> new Shared(CudaArray.copyOf(view.texels().in(memory(buffer))), view));
    if (!shared.entry.texels().equals(view.texels())) {
      throw new InvalidInputException(
          "'%s' and '%s' share the CUDA array of '%s', so they need the same size, type, channels, layout and levels"
              .formatted(shared.entry.name(), view.name(), view.buffer()));
    }
    return shared.array;
  }

  /** Such a buffer is out of date while kernels run, and what they wrote to it would be lost. */
  private void requireNoArrayByAddress(LaunchSpec launch) {
    for (Argument argument : launch.arguments()) {
      for (Object part :
          argument instanceof Argument.Fields struct ? struct.fields() : List.of(argument)) {
        if (part instanceof Argument.Address address) {
          requireNoArray(address.buffer(), launch.place(), "no kernel may take its address");
        }
      }
    }
    Stream.concat(launch.queueing().uploads().stream(), launch.queueing().downloads().stream())
        .forEach(copy -> requireNoArray(copy.buffer(), copy.place(), "it has no timed copies"));
  }

  private void requireNoArray(String buffer, Place place, String rule) {
    Shared shared = arrays.get(buffer);
    if (shared != null) {
      throw place.error(
          "'%s' is the CUDA array of '%s', so %s; use a surface, or the layout linear or pitch"
              .formatted(buffer, shared.entry.name(), rule));
    }
  }

  private DeviceBytes memory(String buffer) {
    return requireNonNull(buffers.get(buffer)).memory();
  }
}
