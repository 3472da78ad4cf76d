package org.simt.source.ptx;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An operand or an initialiser. Constant expressions, {@code WARP_SZ} included, arrive folded to an
 * {@link Int} or a {@link Real}. Each prints as PTX.
 */
public sealed interface Expression {

  /** A register, special register, variable, label or function: {@code %r1}, {@code %laneid}. */
  record Name(String name) implements Expression {
    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * A name with a selector: {@code %tid.x}, {@code v.w} (also written {@code v.a}), or the {@code
   * %r1.b0} of a video instruction.
   */
  record Component(String name, String selector) implements Expression {
    @Override
    public String toString() {
      return name + '.' + selector;
    }
  }

  /** An integer constant. All have 64 bits, and are cut to size where they are used. */
  record Int(long value, boolean unsigned) implements Expression {
    @Override
    public String toString() {
      return unsigned ? Long.toUnsignedString(value) : Long.toString(value);
    }
  }

  /**
   * A floating-point constant.
   *
   * @param bits the bits of a float when {@code single} (written {@code 0f...}), else of a double
   */
  record Real(long bits, boolean single) implements Expression {
    /** The constant where an instruction or variable wants 32 bits. */
    public int floatBits() {
      return single ? (int) bits : Float.floatToRawIntBits((float) Double.longBitsToDouble(bits));
    }

    /** The constant where an instruction or variable wants 64 bits. */
    public long doubleBits() {
      return single ? Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits)) : bits;
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, single ? "0f%08X" : "0d%016X", bits);
    }
  }

  /** {@code _}: a result that is thrown away. */
  record Sink() implements Expression {
    @Override
    public String toString() {
      return "_";
    }
  }

  /** {@code !%p}: the opposite of a predicate. */
  record Not(String name) implements Expression {
    @Override
    public String toString() {
      return '!' + name;
    }
  }

  /** {@code -%r1}: a negated source of {@code vmad}. */
  record Negated(Expression operand) implements Expression {
    @Override
    public String toString() {
      return "-" + operand;
    }
  }

  /** {@code %r1|%p}: two results, as of {@code setp} or {@code shfl}. */
  record Pair(Expression first, Expression second) implements Expression {
    @Override
    public String toString() {
      return first + "|" + second;
    }
  }

  /** {@code {a, b}}: the elements of a vector, or one level of an initialiser. */
  record Vector(List<Expression> elements) implements Expression {
    @Override
    public String toString() {
      return '{' + join(elements) + '}';
    }
  }

  /** {@code (a, b)}: the results or the arguments of a {@code call}. */
  record Arguments(List<Expression> elements) implements Expression {
    @Override
    public String toString() {
      return '(' + join(elements) + ')';
    }
  }

  /**
   * {@code [base+offset]}: what is in memory at an address.
   *
   * @param base a register or a variable; null for an absolute address
   */
  record Address(@Nullable String base, long offsetBytes) implements Expression {
    @Override
    public String toString() {
      if (base == null) {
        return "[" + offsetBytes + ']';
      }
      return '[' + base + (offsetBytes == 0 ? "" : "+" + offsetBytes) + ']';
    }
  }

  /** {@code name+offset} without brackets: a variable's address, or a register, plus a constant. */
  record Offset(String name, long offsetBytes) implements Expression {
    @Override
    public String toString() {
      return name + '+' + offsetBytes;
    }
  }

  /**
   * {@code array[register+index]}: an element of an array, counted in elements. It is the element's
   * address in {@code mov} and {@code cvta}, and the element itself in a load or store.
   *
   * @param register null when the index is a constant
   */
  record Element(String array, @Nullable String register, long index) implements Expression {
    @Override
    public String toString() {
      return array + '[' + (register == null ? "" : register + '+') + index + ']';
    }
  }

  /** {@code [handle, {x, y}]}: a place in a texture, a surface or a tensor map. */
  record Coordinates(List<Expression> parts) implements Expression {
    @Override
    public String toString() {
      return '[' + join(parts) + ']';
    }
  }

  /** {@code generic(name)+offset} in an initialiser: a variable's generic address. */
  record Generic(String name, long offsetBytes) implements Expression {
    @Override
    public String toString() {
      return "generic(" + name + ')' + (offsetBytes == 0 ? "" : "+" + offsetBytes);
    }
  }

  /** {@code 0xFF00(address)} in an initialiser: one byte of an address, counted from the lowest. */
  record ByteOf(int index, Expression address) implements Expression {
    @Override
    public String toString() {
      return "0x" + Long.toHexString(0xFFL << (8 * index)) + '(' + address + ')';
    }
  }

  /** The register or variable that an operand or an address is built on, if any. */
  static @Nullable String nameIn(Expression expression) {
    if (expression instanceof Name name) {
      return name.name();
    }
    if (expression instanceof Offset offset) {
      return offset.name();
    }
    if (expression instanceof Element element) {
      return element.array();
    }
    return expression instanceof Address address ? address.base() : null;
  }

  /** The expressions as PTX, with commas between them. */
  static String join(List<Expression> expressions) {
    return expressions.stream().map(Expression::toString).collect(Collectors.joining(", "));
  }
}
