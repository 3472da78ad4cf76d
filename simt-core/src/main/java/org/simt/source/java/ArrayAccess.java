package org.simt.source.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Integers;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Value;

/** Reads and writes the elements of arrays, and checks each index. */
final class ArrayAccess {
  /** A larger constant stays in its register, so that it cannot wrap as an offset. */
  private static final int LARGEST_OFFSET = 1 << 23;

  /** An element's place as the operand {@code [#1+offset]} and the register that #1 stands for. */
  record Place(String operand, Value base) {}

  private final Translation translation;
  private final State state;
  private final Graph graph;
  private final Integers integers;

  ArrayAccess(Translation translation, State state) {
    this.translation = translation;
    this.state = state;
    this.graph = translation.graph;
    this.integers = translation.integers;
  }

  /** Returns an element, or a row if the array has rows. */
  Item load(Array array, Value index) {
    if (array.lengths().size() > 1) {
      List<Value> inner = array.lengths().subList(1, array.lengths().size());
      return array.at(array.storage(), address(array, index), inner);
    }
    if (array.storage().cells() != null) {
      return new Item.Scalar(cells(array).get(cell(array, index)));
    }
    Place place = place(array, index);
    String template = opcode("ld", array) + " #0, " + place.operand();
    return new Item.Scalar(
        graph.load(array.storage().memory(), array.element().kind, template, place.base()));
  }

  void store(Array array, Value index, Value value) {
    if (array.storage().cells() != null) {
      List<Value> cells = new ArrayList<>(cells(array));
      cells.set(cell(array, index), value);
      state.cells().put(array.storage().birth(), cells);
      return;
    }
    Place place = writablePlace(array, index);
    String template = opcode("st", array) + ' ' + place.operand() + ", #2";
    graph.store(array.storage().memory(), template, place.base(), value);
  }

  Place writablePlace(Array array, Value index) {
    if (!array.storage().writable()) {
      throw translation.refuse(
          "writes to "
              + array.name()
              + ", a static final array; pass an array to the kernel instead");
    }
    return place(array, index);
  }

  private static String opcode(String name, Array array) {
    return name + array.storage().memory().modifier() + '.' + array.element().memoryType;
  }

  private List<Value> cells(Array array) {
    return Objects.requireNonNull(state.cells().get(array.storage().birth()));
  }

  private int cell(Array array, Value index) {
    return (int) address(array, index).bits() / array.element().bytes;
  }

  private Place place(Array array, Value index) {
    Value address = address(array, index);
    long offset = smallOffset(address);
    return offset == 0
        ? new Place("[#1]", address)
        : new Place("[#1+" + offset + ']', integers.base(address));
  }

  private Value address(Array array, Value index) {
    int offset = (int) smallOffset(index);
    Value base = offset == 0 ? index : integers.base(index);
    Value length = array.lengths().get(0);
    if (!index.isConstant()
        || !length.isConstant()
        || index.bits() < 0
        || index.bits() >= length.bits()) {
      translation.requireMemory(array);
      String check = "//@simt.bounds._" + Variables.identifier(array.name());
      graph.check(check, base, graph.constant(offset), length);
    }
    Value stride = graph.constant(array.element().bytes);
    for (Value inner : array.lengths().subList(1, array.lengths().size())) {
      stride = integers.multiply(stride, inner);
    }
    Kind kind = array.address().kind();
    Value start = integers.add(array.address(), product(kind, base, stride));
    return integers.add(start, product(kind, graph.constant(offset), stride));
  }

  private Value product(Kind kind, Value index, Value stride) {
    if (kind == Kind.INT) {
      return integers.multiply(index, stride);
    }
    if (index.is(0) || (index.isConstant() && stride.isConstant())) {
      return graph.constant(Kind.LONG, index.bits() * stride.bits());
    }
    return graph.compute(Kind.LONG, "mul.wide.s32", index, stride);
  }

  private static long smallOffset(Value value) {
    long offset = Integers.offset(value);
    return Math.abs(offset) < LARGEST_OFFSET ? offset : 0;
  }
}
