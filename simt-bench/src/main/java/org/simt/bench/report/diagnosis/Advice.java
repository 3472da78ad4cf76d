package org.simt.bench.report.diagnosis;

import java.util.List;

/**
 * One thing that limits a kernel.
 *
 * @param rule the name of the rule that found it
 * @param saving the share of the launch's time, or of an untimed one's instructions, that would go
 * @param condition what the saving assumes; it follows "if"
 * @param section the part of the report that shows more
 */
public record Advice(
    String rule,
    String title,
    double saving,
    String condition,
    List<String> evidence,
    List<Hotspot> hotspots,
    String remedy,
    String section) {}
