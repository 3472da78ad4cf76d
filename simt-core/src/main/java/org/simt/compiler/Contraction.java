package org.simt.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Definitions;
import org.simt.compiler.analysis.Readers;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.simplify.Webs;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Immediate.Notation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Space;

/**
 * Makes an {@code fma} of a {@code mul} and a sum that name no rounding, where {@code ptxas} 13
 * does. It is the only pass that changes results, so it runs before the optional ones.
 *
 * <p>A product is fused if only such sums read it, at once or through copies and negations. They
 * must follow it with no branch between, unless a factor is a constant and so needs no register.
 */
final class Contraction {
  /** A {@code mul} that may be fused. */
  private static final class Product {
    final Node node;

    /** The copies and negations of its result. */
    final List<Node> relays = new ArrayList<>(0);

    int sums;
    int fusedSums;

    /** Whether an {@code fma} adds it, after which no further sum fuses it. */
    boolean isKept;

    Product(Node node) {
      this.node = node;
    }
  }

  /** What a register holds: a product, or its negative. */
  private record Term(Product product, boolean negated) {}

  private final Routine routine;
  private final Definitions definitions;
  private final Readers readers;

  /** Two nodes have the same number if the machine has no branch between them. */
  private final Map<Node, Integer> stretches = new HashMap<>();

  private final Map<Integer, Term> terms = new HashMap<>();

  /** The nodes that take the place of one. */
  private final Map<Node, List<Node>> replacements = new HashMap<>();

  private Contraction(Routine routine) {
    this.routine = routine;
    ControlFlow flow = new ControlFlow(routine);
    definitions = new Definitions(routine, flow);
    readers = new Readers(routine);
    numberStretches(flow);
  }

  static void run(Routine routine) {
    List<Node> nodes = routine.nodes();
    if (nodes.stream().anyMatch(Contraction::isProduct)
        && nodes.stream().anyMatch(Contraction::isSum)) {
      Webs.split(routine);
      new Contraction(routine).fuseAll();
    }
  }

  private void fuseAll() {
    List<Node> nodes = routine.nodes();
    nodes.stream().filter(Contraction::isProduct).forEach(this::offer);
    // Products with one sum go first.
    nodes.stream().filter(Contraction::isSum).forEach(sum -> fuse(sum, 1));
    nodes.stream().filter(Contraction::isSum).forEach(sum -> fuse(sum, Integer.MAX_VALUE));
    for (BasicBlock block : routine.blocks()) {
      List<Node> changed = new ArrayList<>();
      for (Node node : block.nodes()) {
        changed.addAll(replacements.getOrDefault(node, List.of(node)));
      }
      block.setNodes(changed);
    }
  }

  private void numberStretches(ControlFlow flow) {
    int[] last = new int[flow.size()];
    int count = 0;
    for (BasicBlock block : flow.order()) {
      int[] from = flow.predecessors(block.index());
      boolean goesOn = from.length == 1 && flow.successors(from[0]).length == 1;
      int stretch = goesOn ? last[from[0]] : ++count;
      for (Node node : block.nodes()) {
        stretches.put(node, stretch);
        stretch = endsStretch(node) ? ++count : stretch;
      }
      last[block.index()] = stretch;
    }
  }

  /** At this stage {@code ptxas} still branches round whatever has a guard and an effect. */
  private static boolean endsStretch(Node node) {
    return (node.guard() != null && node.effect() != Effect.PURE)
        || node.family() == Family.ORDER
        || (!node.is(Opcode.BRA) && Costs.branches(node));
  }

  /** Notes the registers that hold a product, if all that reads them can be fused. */
  private void offer(Node mul) {
    Operand a = origin(mul.operand(1));
    Operand b = origin(mul.operand(2));
    if (a instanceof Immediate && b instanceof Immediate) {
      return; // It is rounded when it is folded.
    }
    boolean goesAnywhere = isConstant(a) || isConstant(b);
    Product product = new Product(mul);
    Map<Integer, Term> held = new HashMap<>();
    for (int i = -1; i < product.relays.size(); i++) {
      Node writer = i < 0 ? mul : product.relays.get(i);
      if (definitions.of(writer.operand(0)) != writer) {
        return;
      }
      Term source = i < 0 ? null : held.get(Operands.id(writer.operand(1)));
      int register = writer.writes()[0];
      held.put(
          register, new Term(product, source != null && source.negated != writer.is(Opcode.NEG)));
      for (Node reader : readers.of(register)) {
        if (reader.isCopy() || (reader.is(Opcode.NEG) && keepsValue(reader, mul))) {
          product.relays.add(reader);
        } else if (isSum(reader)
            && reader.type() == mul.type()
            && reader.has("ftz") == mul.has("ftz")
            && !reader.operand(1).equals(reader.operand(2))
            && (goesAnywhere || Objects.equals(stretches.get(reader), stretches.get(mul)))) {
          product.sums++;
        } else {
          return;
        }
      }
    }
    terms.putAll(held);
  }

  /** Of two products, a sum takes the one with fewer sums, or else its first. */
  private void fuse(Node sum, int mostSums) {
    Term first = termOf(sum.operand(1));
    Term second = termOf(sum.operand(2));
    boolean takesSecond =
        first == null || (second != null && second.product.sums < first.product.sums);
    Term taken = takesSecond ? second : first;
    Term added = takesSecond ? first : second;
    if (taken == null || taken.product.sums > mostSums) {
      return;
    }
    if (added != null) {
      added.product.isKept = true;
    }
    Product product = taken.product;
    List<Node> atProduct = replacements.computeIfAbsent(product.node, this::withFactorsSaved);
    List<Node> atSum = new ArrayList<>();
    Operand a = product.node.operand(1);
    Operand b = product.node.operand(2);
    Operand c = sum.operand(takesSecond ? 1 : 2);
    if (taken.negated != (takesSecond && sum.is(Opcode.SUB))) {
      b = negative(b, sum, atSum);
    }
    if (!takesSecond && sum.is(Opcode.SUB)) {
      c = negative(c, sum, atSum);
    }
    List<String> modifiers = new ArrayList<>(sum.form().modifiers());
    modifiers.add(0, "rn");
    sum.become(new Form(Opcode.FMA, modifiers), sum.operand(0), a, b, c);
    atSum.add(sum);
    replacements.put(sum, atSum);
    if (++product.fusedSums == product.sums) {
      atProduct.remove(product.node);
      product.relays.forEach(relay -> replacements.put(relay, List.of()));
    }
  }

  private @Nullable Term termOf(Operand operand) {
    Term term = terms.get(Operands.id(operand));
    return term == null || term.product.isKept ? null : term;
  }

  /** A factor whose register may be written again is copied for the sums. */
  private List<Node> withFactorsSaved(Node mul) {
    List<Node> nodes = new ArrayList<>();
    for (int position = 1; position <= 2; position++) {
      Operand factor = mul.operand(position);
      if (!Operands.isConstant(factor) && !definitions.isStable(Operands.id(factor))) {
        mul.setOperand(position, routine.newRegister(mul.type().bits()));
        nodes.add(Node.move(mul.operand(position), factor, mul.origin()));
      }
    }
    nodes.add(mul);
    return nodes;
  }

  /** {@code Fusion} makes the negation a sign in the {@code fma}'s encoding. */
  private Operand negative(Operand value, Node sum, List<Node> before) {
    PtxType type = sum.type();
    if (value instanceof Immediate literal && (type == PtxType.F32 || type == PtxType.F64)) {
      return new Immediate(
          literal.bitsAs(type) ^ (1L << (type.bits() - 1)),
          type == PtxType.F32 ? Notation.F32 : Notation.F64);
    }
    Operand result = routine.newRegister(type.bits());
    before.add(Node.of(Opcode.NEG.with(type.toString()), sum.origin(), result, value));
    return result;
  }

  /** What an operand is a copy of. */
  private Operand origin(Operand operand) {
    Node writer = definitions.of(operand);
    while (writer != null && writer.isCopy()) {
      operand = writer.operand(1);
      writer = definitions.of(operand);
    }
    return operand;
  }

  private boolean isConstant(Operand factor) {
    Node load = definitions.of(factor);
    return Operands.isConstant(factor)
        || (load != null
            && load.space() == Space.CONSTANT
            && load.operand(1) instanceof Address address
            && Operands.isConstant(origin(address.base())));
  }

  private static boolean keepsValue(Node negation, Node mul) {
    return negation.type() == mul.type() && (mul.has("ftz") || !negation.has("ftz"));
  }

  private static boolean isProduct(Node node) {
    return node.is(Opcode.MUL) && namesNoRounding(node) && !node.has("sat");
  }

  private static boolean isSum(Node node) {
    return (node.is(Opcode.ADD) || node.is(Opcode.SUB)) && namesNoRounding(node);
  }

  private static boolean namesNoRounding(Node node) {
    int allowed = 1 + (node.has("ftz") ? 1 : 0) + (node.has("sat") ? 1 : 0);
    return node.type().isFloat() && node.form().modifiers().size() == allowed;
  }
}
