package org.simt.bench.workload.spec;

import java.util.Map;
import org.simt.bench.io.yaml.Place;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;

/** An entry of {@code surfaces}. */
public record SurfaceSpec(String name, TexelsSpec texels, int handle, Place place)
    implements ViewSpec.OfTexels {
  static SurfaceSpec read(YamlValue.Entry entry, Map<String, BufferSpec> buffers) {
    YamlFields fields =
        entry.value().fields("buffer", "size", "channels", "layout", "type", "handle");
    TexelsSpec texels = TexelsSpec.read(fields, buffers);
    if (!texels.isCudaArray()) {
      throw fields
          .required("layout")
          .error("a surface needs a CUDA array: array, layered, cubemap or layeredCubemap");
    }
    return new SurfaceSpec(entry.name(), texels, TexelsSpec.handle(fields), entry.value().place());
  }
}
