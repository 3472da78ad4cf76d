package org.simt.execute.isa.bulk;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/**
 * {@code fence.proxy}. Every proxy reaches the same memory here, so it moves no values. The forms
 * that reach beyond the block wait for the thread's stores, as their machine code does.
 */
public final class ProxyFence extends Operation {
  private final boolean ordersCopies;
  private final boolean awaitsStores;

  private ProxyFence(Decoder decoder) {
    awaitsStores = awaitsStores(decoder.form());
    String proxy = decoder.require("alias", "async", "async::generic", "tensormap::generic");
    ordersCopies = proxy.startsWith("async");
    if (proxy.equals("async::generic")) {
      boolean releases = decoder.require("release", "acquire").equals("release");
      decoder.require(releases ? "sync_restrict::shared::cta" : "sync_restrict::shared::cluster");
      decoder.require("cluster");
    } else if (proxy.equals("tensormap::generic")) {
      decoder.require("release", "acquire");
      decoder.require("cta", "cluster", "gpu", "sys");
    } else {
      decoder.anySpace();
    }
  }

  public static Operation decode(Decoder decoder) {
    decoder.require("proxy");
    return acquiresMap(decoder.form()) ? new MapCaching(decoder) : new ProxyFence(decoder);
  }

  public static boolean acquiresMap(Form form) {
    return form.has("tensormap::generic") && form.has("acquire");
  }

  /** Whether the machine code has a fence of the whole GPU. */
  public static boolean awaitsStores(Form form) {
    return form.has("async")
        ? !form.has("global") && !form.has("shared::cta")
        : form.has("tensormap::generic") && form.has("release");
  }

  @Override
  public void execute(Warp warp, int lanes) {
    if (awaitsStores) {
      warp.processor().timing().fenced(Scope.GPU, true, false);
    }
    ExecutionListener listener = warp.processor().listener();
    if (listener != null && ordersCopies) {
      listener.fencedAsyncProxy(warp, lanes);
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
