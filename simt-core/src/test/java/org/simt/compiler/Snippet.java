package org.simt.compiler;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Joins;
import org.simt.compiler.analysis.Values;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.Architecture;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.lower.LoweredKernel;
import org.simt.execute.isa.Opcode;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Slot;
import org.simt.memory.store.DeviceMemory;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.PtxParser;

/**
 * A few PTX statements, lowered for one pass to work on. Unwritten registers stand for unknown
 * values.
 */
public final class Snippet {
  private static final String HEAD =
      """
      .version 8.0 .target sm_90 .address_size 64
      .entry k(.param .u64 a, .param .u32 n) {
      .reg .b32 r<16>; .reg .f32 f<16>; .reg .b64 d<16>; .reg .pred p<4>;
      """;
  private static final Pattern REGISTER = Pattern.compile("(?<![\\w.])([rdpt])\\d+");

  private final Routine routine;

  private Snippet(Routine routine) {
    this.routine = routine;
  }

  public static Snippet of(String statements) {
    LinkedModule module =
        LinkedModule.link(
            PtxParser.parse("k.ptx", HEAD + statements + " ret; }"), new DeviceMemory(1 << 20));
    Routine routine =
        LoweredKernel.of(module, module.kernel("k"), Architecture.SM_90).routines().get(0);
    Joins.assign(new ControlFlow(routine));
    return new Snippet(routine);
  }

  public static Snippet of(Routine routine) {
    return new Snippet(routine);
  }

  public Routine routine() {
    return routine;
  }

  public Snippet after(Consumer<Routine> pass) {
    pass.accept(routine);
    return this;
  }

  public Snippet walk(Values.Rule rule) {
    Values.walk(routine, rule);
    return this;
  }

  /** The nodes but for the last {@code exit}, with registers numbered in order of appearance. */
  public String text() {
    String text = nodes().stream().map(Node::toString).collect(joining("; "));
    Map<String, Integer> numbers = new HashMap<>();
    Matcher registers = REGISTER.matcher(text);
    return registers.replaceAll(
        match -> match.group(1) + numbers.computeIfAbsent(match.group(), name -> numbers.size()));
  }

  /** The machine instructions but for the last {@code exit}. */
  public List<MachineOp> ops() {
    return nodes().stream().flatMap(node -> Costs.of(node).stream()).map(Slot::op).toList();
  }

  public long count(Opcode opcode) {
    return nodes().stream().filter(node -> node.is(opcode)).count();
  }

  private List<Node> nodes() {
    new ControlFlow(routine);
    List<Node> nodes = routine.nodes();
    return nodes.subList(0, nodes.size() - 1);
  }
}
