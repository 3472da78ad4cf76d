package org.simt.execute.isa.rules;

/**
 * The PTX that a module is written in.
 *
 * @param version its {@code .version} in tenths: 78 for 7.8
 * @param target the number of its {@code .target}: 90 for sm_90 and sm_90a
 * @param letter what follows that number: "a" for one architecture, "f" for one family, or nothing
 */
public record Edition(int version, int target, String letter) {
  /** A version or a compute capability as people write it: 7.8 for 78. */
  public static String dotted(int tenths) {
    return tenths / 10 + "." + tenths % 10;
  }
}
