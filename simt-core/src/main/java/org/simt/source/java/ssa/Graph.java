package org.simt.source.java.ssa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.java.ssa.Value.Role;

/**
 * The blocks of a kernel, and the place at which instructions are being added.
 *
 * <p>An instruction is given as a template. An opcode alone, such as {@code add.s32}, takes the
 * result and then the inputs as its operands. A longer one places them itself: {@code #0} is the
 * result and {@code #1} the first input.
 */
public final class Graph {
  private final List<Block> blocks = new ArrayList<>();
  private final Map<List<Object>, Value> constants = new HashMap<>();
  private final Map<List<Object>, List<Value>> computed = new HashMap<>();

  private Block current = new Block(0, null, null);
  private @Nullable Block preheader;
  private @Nullable SourceLocation line;
  private int lastVersion;

  public Graph() {
    blocks.add(current);
  }

  /** Sets the source line of the instructions that follow. */
  public void moveTo(@Nullable SourceLocation line) {
    this.line = line;
  }

  public @Nullable SourceLocation line() {
    return line;
  }

  public Value constant(Kind kind, long bits) {
    long exact = kind.bits() == Integer.SIZE ? (int) bits : bits;
    return constants.computeIfAbsent(List.of(kind, exact), key -> new Value(kind, exact));
  }

  public Value constant(int value) {
    return constant(Kind.INT, value);
  }

  /** A float or double constant. */
  public Value real(Kind kind, double value) {
    return kind == Kind.FLOAT
        ? constant(kind, Float.floatToRawIntBits((float) value))
        : constant(kind, Double.doubleToRawLongBits(value));
  }

  /** Adds an instruction that only computes, outside every loop that does not change its inputs. */
  public Value compute(Kind kind, String template, Value... inputs) {
    Block home = current;
    while (home.preheader != null && areReadyIn(home.preheader, inputs)) {
      home = home.preheader;
    }
    return once(Role.RESULT, kind, template, List.of(inputs), home, 0);
  }

  /** Adds a load, unless an earlier one has read the same and nothing can have changed it. */
  public Value load(Memory memory, Kind kind, String template, Value address) {
    int version = current.versions[memory.ordinal()];
    return once(Role.RESULT, kind, template, List.of(address), current, version);
  }

  /** Adds an instruction that may fault, unless the same one has already passed. */
  public void check(String template, Value... inputs) {
    once(Role.EFFECT, Kind.VOID, template, List.of(inputs), current, 0);
  }

  /** Adds an instruction that writes to one space. */
  public void store(Memory memory, String template, Value... inputs) {
    note(template, inputs);
    if (memory == Memory.GENERIC) {
      forgetMemory();
    }
    current.versions[memory.ordinal()] = ++lastVersion;
    current.versions[Memory.GENERIC.ordinal()] = lastVersion;
  }

  /** Adds an instruction that keeps its place, and after which any memory may have changed. */
  public Value effect(Kind kind, String template, Value... inputs) {
    forgetMemory();
    return add(Role.EFFECT, kind, template, List.of(inputs), current);
  }

  /** Adds an instruction that keeps its place and changes nothing that the kernel can read. */
  public void note(String template, Value... inputs) {
    add(Role.EFFECT, Kind.VOID, template, List.of(inputs), current);
  }

  /** Adds a phi to the block that has just been entered. */
  public Value phi(Kind kind) {
    return add(Role.PHI, kind, "", new ArrayList<>(), current);
  }

  /** Ends the current block with a jump. */
  public Exit jump() {
    current.lastLine = line;
    return new Exit(current, true);
  }

  /** Ends the current block with a branch, and returns the ways for true and for false. */
  public List<Exit> branch(Condition condition, boolean isWritten) {
    current.isWritten = isWritten;
    current.condition = condition.predicate();
    current.lastLine = line;
    return List.of(new Exit(current, !condition.negated()), new Exit(current, condition.negated()));
  }

  /** Goes on where these ways meet: in the same block, if nothing but one jump leads there. */
  public void enter(List<Exit> exits) {
    Block from = exits.get(0).from();
    if (exits.size() == 1 && from.condition == null && from.preheader == preheader) {
      current = from;
    } else {
      enterNew(exits);
    }
  }

  /** Goes on in a new block where these ways meet. */
  public void enterNew(List<Exit> exits) {
    Block dominator = exits.get(0).from();
    for (Exit exit : exits) {
      dominator = dominator.commonDominator(exit.from());
    }
    current = new Block(blocks.size(), dominator, preheader);
    blocks.add(current);
    for (Exit exit : exits) {
      exit.leadTo(current);
      for (int i = 0; i < current.versions.length; i++) {
        boolean changed = exit.from().versions[i] != dominator.versions[i];
        current.versions[i] =
            Math.max(current.versions[i], changed ? ++lastVersion : dominator.versions[i]);
      }
    }
  }

  /** Adds instructions to the end of an earlier block, and returns the one that it leaves. */
  public Block reopen(Block block) {
    Block left = current;
    current = block;
    return left;
  }

  /**
   * Ends the current block and enters the first of a loop.
   *
   * @return the block before the loop, which supplies the first inputs of its phis
   */
  public Block openLoop() {
    enterNew(List.of(jump()));
    Block before = current;
    preheader = before;
    enterNew(List.of(jump()));
    forgetMemory();
    return before;
  }

  /** Leads the way back, if there is one, to the start of the innermost open loop, and ends it. */
  public void closeLoop(@Nullable Exit back) {
    Block before = Objects.requireNonNull(preheader);
    if (back != null) {
      back.leadTo(Objects.requireNonNull(before.whenTrue));
    }
    preheader = before.preheader;
  }

  /** The number of blocks, to which {@link #rollBack} can return. */
  public int size() {
    return blocks.size();
  }

  /** Drops the newest blocks. What they computed is not found again, as they dominate nothing. */
  public void rollBack(int size) {
    blocks.subList(size, blocks.size()).clear();
  }

  List<Block> blocks() {
    return blocks;
  }

  private static boolean areReadyIn(Block preheader, Value[] inputs) {
    for (Value input : inputs) {
      if (!input.isConstant() && input.block().index > preheader.index) {
        return false;
      }
    }
    return true;
  }

  private void forgetMemory() {
    Arrays.fill(current.versions, ++lastVersion);
  }

  private Value once(
      Role role, Kind kind, String template, List<Value> inputs, Block home, int version) {
    List<Value> equal =
        computed.computeIfAbsent(
            List.of(kind, template, inputs, version), key -> new ArrayList<>());
    for (Value earlier : equal) {
      if (earlier.block().dominates(current)) {
        return earlier;
      }
    }
    Value value = add(role, kind, template, inputs, home);
    equal.add(value);
    return value;
  }

  private Value add(Role role, Kind kind, String template, List<Value> inputs, Block home) {
    Value value = new Value(role, kind, template, inputs, home, line);
    home.values.add(value);
    return value;
  }
}
