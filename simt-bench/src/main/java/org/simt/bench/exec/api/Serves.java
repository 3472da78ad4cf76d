package org.simt.bench.exec.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the static method that serves some of CUDA's functions.
 *
 * <p>It takes a {@code Call}, and then the function's own parameters, as {@link Parameter} lists
 * them. It succeeds by returning, and fails by throwing a {@code CudaException}. A number that it
 * returns is the function's result, and never becomes the thread's last error.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Serves {
  /**
   * The names. One that ends in {@code *} also stands for its {@code _v2}, and one that ends in
   * {@code @12} or {@code @13} only for that runtime. The names for per-thread streams are implied.
   */
  String[] value();

  When when() default When.INITIALIZED;

  /** When a function can be called. */
  enum When {
    /** After {@code cuInit}, which the runtime's functions do themselves. */
    INITIALIZED,
    ALWAYS,
    /** Before {@code main}. The stub returns its first argument, and any failure is lost. */
    DEFERRED
  }
}
