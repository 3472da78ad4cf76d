package org.simt.bench.jmh;

import org.simt.bench.io.text.Json;

/**
 * What a suite measured, in both of the forms in which it is printed.
 *
 * @param key its name in the command's JSON
 */
public record SuiteResult(String key, String text, Json json) {}
