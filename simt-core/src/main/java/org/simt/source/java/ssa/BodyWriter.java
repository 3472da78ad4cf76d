package org.simt.source.java.ssa;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;

/** Writes a graph as the body of a PTX kernel. */
public final class BodyWriter {
  /** Starts the label of a conditional branch that the user did not write. */
  public static final String LIBRARY_LABEL = "$library";

  private final Listing listing;
  private final PhiRegisters coalescing;
  private final Map<Value, String> registers = new HashMap<>();
  private final Map<Kind, Integer> registerCounts = new EnumMap<>(Kind.class);
  private final List<String> files = new ArrayList<>();
  private final Map<Block, Set<String>> labels = new HashMap<>();

  private StringBuilder text = new StringBuilder();
  private @Nullable SourceLocation line;

  public BodyWriter(Graph graph) {
    listing = new Listing(graph);
    coalescing = new PhiRegisters(listing);
  }

  /** Returns the registers' declarations and the instructions. */
  public String write() {
    List<Block> blocks = new ArrayList<>(listing.blocks());
    blocks.removeIf(block -> block.index > 0 && isDetour(block));
    List<StringBuilder> texts = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      text = new StringBuilder();
      texts.add(text);
      listing.steps(blocks.get(i)).forEach(this::write);
      writeEnd(blocks.get(i), i + 1 < blocks.size() ? blocks.get(i + 1) : null);
    }
    StringBuilder body = new StringBuilder();
    registerCounts.forEach(
        (kind, count) ->
            body.append("  .reg ." + kind.type() + ' ' + kind.prefix() + '<' + count + ">;\n"));
    for (int i = 0; i < blocks.size(); i++) {
      for (String label : labels.getOrDefault(blocks.get(i), Set.of())) {
        body.append(label).append(":\n");
      }
      body.append(texts.get(i));
    }
    return body.toString();
  }

  /** The source files that the body refers to; the first has index 1. */
  public List<String> files() {
    return files;
  }

  /** Whether a block does nothing but jump ahead. */
  private boolean isDetour(Block block) {
    return block.condition == null
        && block.whenTrue != null
        && block.whenTrue.index > block.index
        && listing.steps(block).stream().allMatch(this::isIdle);
  }

  private Block destination(@Nullable Block successor) {
    Block block = Objects.requireNonNull(successor);
    while (isDetour(block)) {
      block = Objects.requireNonNull(block.whenTrue);
    }
    return block;
  }

  private boolean isIdle(Step step) {
    return step.isCopy()
        && coalescing.representative(step.result())
            == coalescing.representative(step.inputs().get(0));
  }

  private void write(Step step) {
    if (isIdle(step)) {
      return;
    }
    locate(step.line());
    String instruction = step.template();
    List<String> inputs = new ArrayList<>();
    step.inputs().forEach(input -> inputs.add(operand(input)));
    String result = step.result().kind() == Kind.VOID ? "" : operand(step.result());
    if (instruction.indexOf(' ') >= 0) {
      instruction = instruction.replace("#0", result);
      for (int i = 0; i < inputs.size(); i++) {
        instruction = instruction.replace("#" + (i + 1), inputs.get(i));
      }
    } else {
      if (!result.isEmpty()) {
        inputs.add(0, result);
      }
      instruction = (instruction + ' ' + String.join(", ", inputs)).strip();
    }
    text.append("  ").append(instruction).append(instruction.startsWith("{") ? "\n" : ";\n");
  }

  private void writeEnd(Block block, @Nullable Block next) {
    if (block.whenTrue == null) {
      locate(block.lastLine);
      text.append("  ret;\n");
      return;
    }
    Block otherwise = destination(block.whenTrue);
    if (block.condition != null) {
      Block whenFalse = destination(block.whenFalse);
      boolean onFalse = otherwise == next || (whenFalse != next && whenFalse.index <= block.index);
      String guard = (onFalse ? "@!" : "@") + operand(block.condition);
      branch(
          block,
          guard + " bra ",
          block.isWritten ? "$L" : LIBRARY_LABEL,
          onFalse ? whenFalse : otherwise);
      otherwise = onFalse ? otherwise : whenFalse;
    }
    if (otherwise != next) {
      branch(block, "bra ", "$L", otherwise);
    }
  }

  private void branch(Block from, String instruction, String labelStart, Block target) {
    locate(from.lastLine);
    String label = labelStart + target.index;
    labels.computeIfAbsent(target, key -> new TreeSet<>()).add(label);
    text.append("  ").append(instruction).append(label).append(";\n");
  }

  private void locate(@Nullable SourceLocation next) {
    if (next != null && !next.equals(line)) {
      line = next;
      if (!files.contains(next.file())) {
        files.add(next.file());
      }
      text.append("  .loc " + (files.indexOf(next.file()) + 1) + ' ' + next.line() + " 0\n");
    }
  }

  private String operand(Value value) {
    if (value.isConstant()) {
      return value.literal();
    }
    Kind kind = value.kind();
    return registers.computeIfAbsent(
        coalescing.representative(value),
        key -> kind.prefix() + (registerCounts.merge(kind, 1, Integer::sum) - 1));
  }
}
