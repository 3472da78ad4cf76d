package org.simt.source.ptx;

/** The sizes past which PTX is refused. Each is far above what compilers emit. */
public final class Limits {
  /** The size of one PTX file. */
  public static final int FILE_BYTES = 32 << 20;

  /** The size of all the files that are linked into one module. */
  public static final int LINKED_BYTES = 256 << 20;

  /** The statements and declarations of one file. */
  public static final int STATEMENTS = 1_000_000;

  /** The operands and initial values of one file. */
  public static final int OPERANDS = 4_000_000;

  /** The depth of scopes, of initialisers and of constant expressions. */
  public static final int NESTING = 200;

  /** The N of one {@code %r<N>}. */
  public static final int REGISTERS = 1 << 20;

  /** The size of one variable. */
  public static final long VARIABLE_BYTES = 1L << 36;

  /** The characters of one name, number or string. */
  public static final int TOKEN_LENGTH = 65_536;

  /** The modifiers of one opcode, and the dimensions of one array. */
  public static final int SUFFIXES = 32;

  private Limits() {}
}
