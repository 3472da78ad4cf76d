package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Statement;

/** The operand that names a texture or a surface: {@code [handle]} or {@code [handle, {x, y}]}. */
final class ImagePlaces {
  private ImagePlaces() {}

  static boolean isPlace(Expression operand, Form form) {
    return form.opcode().family() == Family.IMAGE
        && (operand instanceof Expression.Address || operand instanceof Expression.Coordinates);
  }

  /** Returns one vector of the handle and the coordinates. */
  static Operand lower(
      Statement.Instruction instruction,
      Expression place,
      Names names,
      OperandLowering operands,
      BlockBuilder blocks) {
    List<Expression> parts = parts(place);
    Binding.Memory variable = names.variableIn(parts.get(0));
    if (variable != null && variable.declaration().type().opaque()) {
      blocks.refuseFor(
          instruction,
          "simt does not run references to textures and surfaces, which CUDA 12 removed; pass the"
              + " kernel an object in place of "
              + parts.get(0));
    }
    if (place instanceof Expression.Coordinates written && written.parts().size() > 2) {
      blocks.refuseFor(instruction, "simt does not run OpenCL's separate samplers");
    }
    List<Operand> lowered = new ArrayList<>();
    for (Expression part : parts) {
      lowered.addAll(Operands.elements(operands.value(part, Integer.SIZE)));
    }
    return new Operand.Vector(lowered);
  }

  /** What is wrong with a place as it is written, or null. */
  static @Nullable String objection(Expression place, Form form, TypeCheck types) {
    boolean bare = place instanceof Expression.Address address && address.offsetBytes() == 0;
    if (!bare && !(place instanceof Expression.Coordinates)) {
      return place + " must be a handle in brackets";
    }
    List<Expression> parts = parts(place);
    boolean floats = form.sourceType() == PtxType.F32;
    if (floats && parts.stream().skip(1).allMatch(Expression.Int.class::isInstance)) {
      return "its coordinates are floats, and a constant of type .f32 is written as 1.0";
    }
    return types.scalar(parts.get(0), PtxType.U64, false);
  }

  private static List<Expression> parts(Expression place) {
    if (place instanceof Expression.Address address) {
      String base = address.base();
      return List.of(
          base == null
              ? new Expression.Int(address.offsetBytes(), false)
              : new Expression.Name(base));
    }
    List<Expression> parts = new ArrayList<>();
    for (Expression part : ((Expression.Coordinates) place).parts()) {
      parts.addAll(part instanceof Expression.Vector vector ? vector.elements() : List.of(part));
    }
    return parts;
  }
}
