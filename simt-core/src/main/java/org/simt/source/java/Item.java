package org.simt.source.java;

import java.util.List;
import org.simt.source.java.ssa.Value;

/** What a local variable or a place on the operand stack holds while a method is translated. */
sealed interface Item extends org.objectweb.asm.tree.analysis.Value
    permits Item.Scalar, Item.Comparison, Item.Text, Item.Boxed, Item.Varargs, Item.Nothing, Array {

  @Override
  default int getSize() {
    return 1;
  }

  /** A primitive. */
  record Scalar(Value value) implements Item {
    @Override
    public int getSize() {
      return value.kind().bits() / Integer.SIZE;
    }
  }

  /** What {@code lcmp} and its kin leave for the branch that follows them. */
  record Comparison(Value a, Value b, int nanOrder) implements Item {}

  /** A string constant, which only {@code printf} can use. */
  record Text(String text) implements Item {}

  /** A primitive on its way to {@code printf}. */
  record Boxed(Value value, Element type) implements Item {}

  /** The arguments of {@code printf}, as far as they have been filled in. */
  record Varargs(List<Item> arguments) implements Item {}

  /** An empty slot, or one whose contents depend on the way taken and cannot be merged. */
  enum Nothing implements Item {
    NOTHING
  }
}
