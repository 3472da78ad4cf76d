package org.simt.bench.exec.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.KernelWork;

/** Graphs as files for Graphviz. The flags that ask for each node's parameters change nothing. */
final class DrawingCalls {
  private DrawingCalls() {}

  /** The path is the program's, so it starts from that one's working folder. */
  @Serves({"cudaGraphDebugDotPrint", "cuGraphDebugDotPrint"})
  static void draw(Call call, Graph graph, Pointer path) {
    StringBuilder dot = new StringBuilder("digraph dot {\n");
    draw(graph, "graph_1", dot);
    try {
      Files.writeString(
          call.process().memory().workingFolder().resolve(path.getText()), dot.append("}\n"));
    } catch (IOException | InvalidPathException e) {
      throw CudaError.OPERATING_SYSTEM.exception();
    }
  }

  private static void draw(Graph graph, String name, StringBuilder dot) {
    dot.append("subgraph cluster_%s {\nlabel=\"%s\";\n".formatted(name, name));
    Map<GraphNode, String> names = new LinkedHashMap<>();
    for (GraphNode node : graph.nodes()) {
      String own = name + "_node_" + names.size();
      Object label = node.work() instanceof KernelWork work ? work.function().name() : node.type();
      dot.append("\"%s\"[label=\"%s\\n%s\"];\n".formatted(own, names.size(), label));
      names.put(node, own);
    }
    names.forEach(
        (node, own) ->
            node.dependents()
                .forEach(
                    next -> dot.append("\"%s\" -> \"%s\";\n".formatted(own, names.get(next)))));
    dot.append("}\n");
    names.forEach(
        (node, own) -> {
          List<Graph> inner = Graph.within(node.work());
          for (int i = 0; i < inner.size(); i++) {
            draw(inner.get(i), own + "_" + i, dot);
          }
        });
  }
}
