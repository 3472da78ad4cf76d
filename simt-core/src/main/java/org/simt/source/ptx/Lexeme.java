package org.simt.source.ptx;

/** The kinds of word in PTX text. */
enum Lexeme {
  /** An identifier, or an opcode up to its first dot. */
  NAME,
  /** A directive, type, modifier or selector. Its text has no dot. */
  DOTTED,
  NUMBER,
  /** Its text has no quotes, and its escapes are resolved. */
  STRING,
  /** Punctuation or an operator. */
  SYMBOL,
  END
}
