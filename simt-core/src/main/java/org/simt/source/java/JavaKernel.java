package org.simt.source.java;

import java.util.List;
import org.simt.source.java.ssa.BodyWriter;

/**
 * A static Java method as PTX.
 *
 * <p>An array parameter becomes two of the entry's: its address ({@code .u64}) and its length in
 * elements ({@code .u32}). Whatever Java computes with as an int becomes a {@code .s32}.
 *
 * @param name the method's name; the module has one entry
 * @param parameters the method's parameters
 */
public record JavaKernel(String name, String ptx, List<Parameter> parameters) {
  /** A branch to a label that starts so is part of a library function, and not of the source. */
  public static final String LIBRARY_LABEL = BodyWriter.LIBRARY_LABEL;

  /**
   * One parameter of the method.
   *
   * @param name its name in the source if the class file has it, else {@code arg0} and so on
   * @param type a primitive type, or an array of one
   */
  public record Parameter(String name, Class<?> type) {}

  /**
   * Compiles the static method of {@code owner} with this name. Where it is overloaded, the name is
   * followed by the parameters' types: {@code scale(int, float[])}.
   *
   * @param capability the compute capability of the GPU that is to run it: 86 for 8.6
   * @throws org.simt.diagnostic.InvalidInputException if there is no such method, or it uses what a
   *     kernel cannot
   */
  public static JavaKernel compile(Class<?> owner, String method, int capability) {
    ClassFiles classes = new ClassFiles();
    return KernelTranslator.translate(classes, classes.kernel(owner, method), capability);
  }
}
