package org.simt.config.parameter;

/**
 * One configurable property of a GPU.
 *
 * @param key the name that users write, such as {@code sm.count}
 * @param unit what the value counts, or empty
 * @param domain the values that are allowed
 * @param meaning one line for the user
 * @param <T> the type of the value
 */
public record Parameter<T>(String key, String unit, Domain<T> domain, String meaning) {}
