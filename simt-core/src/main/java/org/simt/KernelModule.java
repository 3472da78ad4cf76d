package org.simt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.CompileOptions;
import org.simt.compiler.KernelCompiler;
import org.simt.execute.program.Program;
import org.simt.source.java.JavaKernel;
import org.simt.source.link.LinkedModule;
import org.simt.source.link.ParameterLayout;
import org.simt.source.link.SourceName;
import org.simt.source.ptx.Function;

/**
 * The kernels and variables of one PTX file, loaded on a GPU. The variables keep their values from
 * launch to launch.
 *
 * <p>A name is the one in the PTX, or the C++ one with as much of its namespace, template arguments
 * and parameters as tells it apart: {@code reverse}, {@code demo::reverse<int, 64>}.
 */
public final class KernelModule {
  private record Compilation(String kernel, CompileOptions options) {}

  private final Gpu gpu;
  private final String ptx;
  private final LinkedModule linked;
  private final Map<Compilation, Program> programs = new HashMap<>();

  KernelModule(Gpu gpu, String ptx, LinkedModule linked) {
    this.gpu = gpu;
    this.ptx = ptx;
    this.linked = linked;
  }

  /** Returns a kernel. It is compiled when it is first used. */
  public Kernel kernel(String name) {
    return kernel(linked.kernel(name));
  }

  /** Returns the PTX names of the kernels, in order. */
  public List<String> kernelNames() {
    return linked.kernels().stream().map(Function::name).toList();
  }

  /**
   * Returns a {@code __device__} or {@code __constant__} variable, as in {@code
   * module.symbol("weights").asFloats().copyFrom(weights)}.
   */
  public DeviceBytes symbol(String name) {
    return new DeviceBytes(Region.of(new SymbolStorage(gpu, linked.symbol(name), name)));
  }

  /** Returns the text of the module. */
  public String ptx() {
    return ptx;
  }

  @Override
  public String toString() {
    return linked.syntax().name();
  }

  Gpu gpu() {
    return gpu;
  }

  LinkedModule linked() {
    return linked;
  }

  Kernel kernel(Function function) {
    ParameterLayout layout = ParameterLayout.of(function);
    List<KernelParameter> parameters = new ArrayList<>();
    for (int i = 0; i < layout.parameters().size(); i++) {
      int alignment = function.parameters().get(i).alignmentBytes();
      parameters.add(new PtxParameter(layout.parameters().get(i), alignment));
    }
    SourceName source = SourceName.of(function.name());
    String name = source.name() + source.templateArguments();
    return new Kernel(this, function, new Signature(name, parameters, layout.sizeBytes()));
  }

  /** The only kernel of a module that was compiled from a Java method. */
  Kernel kernel(JavaKernel source) {
    Function function = linked.kernels().get(0);
    ParameterLayout layout = ParameterLayout.of(function);
    List<KernelParameter> parameters = new ArrayList<>();
    int next = 0;
    for (JavaKernel.Parameter parameter : source.parameters()) {
      int offsetBytes = layout.parameters().get(next).offsetBytes();
      parameters.add(new JavaParameter(parameter.name(), parameter.type(), offsetBytes));
      next += parameter.type().isArray() ? 2 : 1;
    }
    return new Kernel(this, function, new Signature(source.name(), parameters, layout.sizeBytes()));
  }

  Program program(Function kernel, int registerCap, boolean optimized) {
    CompileOptions options = new CompileOptions(optimized, registerCap);
    return programs.computeIfAbsent(
        new Compilation(kernel.name(), options),
        key -> KernelCompiler.compile(linked, kernel, options));
  }
}
