package org.simt.execute.isa;

/** When {@code ptxas} knows that an instruction's result is the same in all lanes. */
public enum Uniformity {
  /** Never, or it has no result. */
  VARIES,
  /** When its sources are. */
  AS_SOURCES,
  /** When its sources are, and an integer result can then stay in a uniform register. */
  DATAPATH,
  /** When its address is, unless the memory is a thread's own or may change under it. */
  AS_ADDRESS,
  /** When its member mask is the whole warp, whatever the lanes put in. */
  IN_FULL_WARP,
  /** Whatever the lanes put in. */
  ALWAYS
}
