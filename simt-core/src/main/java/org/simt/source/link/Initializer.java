package org.simt.source.link;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.ptx.DataType;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.Variable;

/** Writes the initial value of one variable. What the initialiser leaves out stays zero. */
final class Initializer {
  private final LinkedModule module;
  private final LinkedInput input;
  private final Symbol symbol;
  private final Variable variable;
  private final ByteBuffer element = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);

  /** The length of each level of braces: the array's dimensions, then the vector's. */
  private final List<Long> shape;

  Initializer(LinkedModule module, Symbol symbol) {
    this.module = module;
    this.symbol = symbol;
    this.variable = symbol.declaration();
    this.input = module.inputOf(variable);
    this.shape = new ArrayList<>(variable.dimensions());
    if (variable.vectorLength() > 1) {
      shape.add((long) variable.vectorLength());
    }
  }

  void apply() {
    if (variable.initializer() != null) {
      write(variable.initializer(), 0, 0, variable.sizeBytes());
    }
  }

  private void write(Expression value, int level, long offsetBytes, long sizeBytes) {
    if ((value instanceof Expression.Vector) != (level < shape.size())) {
      throw refuse("needs braces " + shape.size() + " deep, one level for each dimension");
    }
    if (value instanceof Expression.Vector vector) {
      long length = shape.get(level);
      if (vector.elements().size() > length) {
        throw refuse("has " + vector.elements().size() + " values where " + length + " fit");
      }
      long at = offsetBytes;
      for (Expression inner : vector.elements()) {
        write(inner, level + 1, at, sizeBytes / length);
        at += sizeBytes / length;
      }
    } else {
      element.clear().putLong(0, bits(value)).limit((int) Math.min(sizeBytes, Long.BYTES));
      symbol.write(offsetBytes, element);
    }
  }

  private long bits(Expression value) {
    DataType type = variable.type();
    if (value instanceof Expression.Real real) {
      return switch (type) {
        case F32, B32 -> real.floatBits();
        case F64, B64 -> real.bits();
        default -> throw refuse("has a real number where a ." + type + " belongs");
      };
    }
    if (type == DataType.F16 || type == DataType.F32 || type == DataType.F64) {
      throw refuse("has " + value + " where a real number such as 1.0 belongs");
    }
    return integer(value);
  }

  private long integer(Expression value) {
    if (value instanceof Expression.Int number) {
      return number.value();
    }
    if (value instanceof Expression.Name name) {
      return address(name.name(), false);
    }
    if (value instanceof Expression.Offset offset) {
      return address(offset.name(), false) + offset.offsetBytes();
    }
    if (value instanceof Expression.Generic generic) {
      return address(generic.name(), true) + generic.offsetBytes();
    }
    if (value instanceof Expression.ByteOf part) {
      return (integer(part.address()) >>> (Byte.SIZE * part.index())) & 0xFF;
    }
    throw refuse("has " + value + " where an integer or an address belongs");
  }

  private long address(String name, boolean generic) {
    Variable named = input.variables.get(name);
    Symbol target = named == null ? null : module.variable(named);
    if (target != null) {
      return generic ? target.genericAddress() : target.address();
    }
    Function function = input.function(name);
    if (function == null) {
      throw refuse("names " + name + ", which is no function, global or constant of this module");
    }
    return module.addressOf(function);
  }

  private InvalidInputException refuse(String problem) {
    return new InvalidInputException(
        input.placeOf(variable), "the initialiser of " + variable.name() + " " + problem);
  }
}
