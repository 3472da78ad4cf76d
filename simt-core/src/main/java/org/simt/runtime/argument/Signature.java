package org.simt.runtime.argument;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Context;
import org.simt.runtime.launch.LoadedKernel;
import org.simt.source.java.JavaKernel;
import org.simt.source.link.ParameterLayout;

/**
 * The parameters of a kernel as its user sees them, and how arguments become the bytes of its
 * parameter bank.
 */
public final class Signature {
  private final String kernel;
  private final List<KernelParameter> parameters = new ArrayList<>();
  private final int sizeBytes;

  /** Takes the parameters of a kernel's Java method if it has one, and else those of its PTX. */
  public Signature(LoadedKernel loaded) {
    kernel = loaded.name();
    sizeBytes = loaded.layout().sizeBytes();
    List<ParameterLayout.Parameter> slots = loaded.layout().parameters();
    JavaKernel method = loaded.method();
    if (method == null) {
      for (int i = 0; i < slots.size(); i++) {
        int alignment = loaded.function().parameters().get(i).alignmentBytes();
        parameters.add(new PtxParameter(slots.get(i), alignment));
      }
    } else {
      int next = 0;
      for (JavaKernel.Parameter parameter : method.parameters()) {
        int offsetBytes = slots.get(next).offsetBytes();
        parameters.add(new JavaParameter(parameter.name(), parameter.type(), offsetBytes));
        next += parameter.type().isArray() ? 2 : 1;
      }
    }
  }

  /**
   * Checks the arguments of one launch in {@code context}, and lays them out.
   *
   * @param values each a number, an {@link ArrayArgument}, a {@link StructArgument}, a {@link
   *     HandleArgument} or null
   */
  public byte[] pack(Context context, @Nullable Object[] values) {
    context.requireOpen();
    if (values.length != parameters.size()) {
      throw new InvalidInputException(
          "%s takes %s argument%s (%s), not %s"
              .formatted(
                  kernel,
                  parameters.size(),
                  parameters.size() == 1 ? "" : "s",
                  String.join(", ", types()),
                  values.length));
    }
    Arguments arguments =
        new Arguments(context, ByteBuffer.allocate(sizeBytes).order(ByteOrder.LITTLE_ENDIAN));
    for (int i = 0; i < values.length; i++) {
      KernelParameter parameter = parameters.get(i);
      String role = "argument " + (i + 1) + " of " + kernel;
      try {
        parameter.bind(values[i], role, arguments);
      } catch (InvalidInputException mismatch) {
        throw new InvalidInputException(
            role + " is " + parameter.type() + ", and " + mismatch.getMessage(), mismatch);
      }
    }
    return arguments.bytes().array();
  }

  /** Returns the type of each parameter, as the kernel's language spells it. */
  public List<String> types() {
    return parameters.stream().map(KernelParameter::type).toList();
  }
}
