package org.simt.execute.texture;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One GPU's texture and surface objects, by the handles that kernels are given. Handles count from
 * 1 and are never used again, so that a stale one is always found out.
 */
public final class TextureTable {
  private final Map<Long, Texture> textures = new ConcurrentHashMap<>();
  private final Map<Long, Image> surfaces = new ConcurrentHashMap<>();
  private long lastHandle;

  /** Returns its handle. */
  public long addTexture(Texture texture) {
    textures.put(++lastHandle, texture);
    return lastHandle;
  }

  /** Returns its handle. A surface is the first level of its image. */
  public long addSurface(Image image) {
    surfaces.put(++lastHandle, image);
    return lastHandle;
  }

  /** Destroys an object at once, so the kernels that use it must have ended. */
  public void remove(long handle) {
    textures.remove(handle);
    surfaces.remove(handle);
  }

  public @Nullable Texture texture(long handle) {
    return textures.get(handle);
  }

  public @Nullable Image surface(long handle) {
    return surfaces.get(handle);
  }

  /** Whether an object has ever had this handle. */
  public boolean wasGiven(long handle) {
    return handle > 0 && handle <= lastHandle;
  }
}
