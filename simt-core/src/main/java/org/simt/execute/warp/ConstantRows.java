package org.simt.execute.warp;

/** A launch's immediates and kernel parameters, each repeated across a row. No one writes them. */
public record ConstantRows(int[][] words, long[][] wides) {}
