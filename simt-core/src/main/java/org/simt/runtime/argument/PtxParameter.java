package org.simt.runtime.argument;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Region;
import org.simt.source.link.ParameterLayout;

/** A parameter of a kernel that was loaded as PTX. */
record PtxParameter(ParameterLayout.Parameter slot, int alignmentBytes) implements KernelParameter {
  @Override
  public String type() {
    int elements = slot.sizeBytes() / slot.type().bytes();
    return slot.aggregate() ? slot.type() + "[" + elements + "]" : slot.type().toString();
  }

  @Override
  public void bind(@Nullable Object value, String role, Arguments arguments) {
    boolean holdsPointer = !slot.aggregate() && slot.sizeBytes() == Long.BYTES && !isFloat();
    if (value instanceof StructArgument struct) {
      bindStruct(struct, role, arguments);
    } else if (slot.aggregate() || slot.sizeBytes() > Long.BYTES) {
      throw new InvalidInputException(
          "takes a struct of " + slot.sizeBytes() + " bytes, not " + value);
    } else if (value instanceof ArrayArgument array && holdsPointer) {
      arguments.putPointer(slot.offsetBytes(), array.region(), role);
    } else if (value instanceof HandleArgument object && holdsPointer) {
      arguments.putHandle(slot.offsetBytes(), object);
    } else if (value != null || !holdsPointer) {
      arguments.put(slot.offsetBytes(), slot.sizeBytes(), bits(KernelParameter.number(value)));
    }
  }

  private void bindStruct(StructArgument struct, String role, Arguments arguments) {
    if (!struct.fits(slot.sizeBytes(), alignmentBytes)) {
      throw new InvalidInputException("takes " + slot.sizeBytes() + " bytes, not " + struct);
    }
    for (StructArgument.Field field : struct.fields()) {
      int offset = slot.offsetBytes() + field.offset();
      Region target = field.target();
      if (target != null) {
        arguments.putPointer(offset, target, "the array at byte " + field.offset() + " of " + role);
      } else {
        arguments.put(offset, field.bytes(), field.bits());
      }
    }
  }

  private long bits(Number number) {
    boolean real =
        number instanceof Double || number instanceof Float || number instanceof BigDecimal;
    if (isFloat() || (real && isUntyped())) {
      return switch (slot.sizeBytes()) {
        case Double.BYTES -> Double.doubleToRawLongBits(number.doubleValue());
        case Float.BYTES -> Float.floatToRawIntBits(number.floatValue());
        default -> HalfFormat.F16.encode(number.doubleValue());
      };
    }
    // nvcc declares an int as .u32, so the declared sign says nothing about the source's.
    BigInteger limit = BigInteger.ONE.shiftLeft(Byte.SIZE * slot.sizeBytes());
    return KernelParameter.wholeNumber(
        number, limit.shiftRight(1).negate(), limit.subtract(BigInteger.ONE));
  }

  private boolean isFloat() {
    return switch (slot.type()) {
      case F16, F32, F64 -> true;
      default -> false;
    };
  }

  private boolean isUntyped() {
    return switch (slot.type()) {
      case B16, B32, B64 -> true;
      default -> false;
    };
  }
}
