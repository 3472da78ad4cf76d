package org.simt.execute.texture;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One GPU's texture and surface objects, by the handles that kernels are given. Handles count from
 * 1 and are never used again, so that a stale one is always found out. It changes only while no SM
 * is running.
 */
public final class TextureTable {
  /** By handle: a texture, the image of a surface, or null. */
  private @Nullable Object[] objects = new Object[16];

  private int lastHandle;

  /** Returns its handle. */
  public long addTexture(Texture texture) {
    return add(texture);
  }

  /** Returns its handle. A surface is the first level of its image. */
  public long addSurface(Image image) {
    return add(image);
  }

  /** Destroys an object at once, so the kernels that use it must have ended. */
  public void remove(long handle) {
    if (wasGiven(handle)) {
      objects[(int) handle] = null;
    }
  }

  public @Nullable Texture texture(long handle) {
    return wasGiven(handle) && objects[(int) handle] instanceof Texture texture ? texture : null;
  }

  public @Nullable Image surface(long handle) {
    return wasGiven(handle) && objects[(int) handle] instanceof Image image ? image : null;
  }

  /** Whether an object has ever had this handle. */
  public boolean wasGiven(long handle) {
    return handle > 0 && handle <= lastHandle;
  }

  private long add(Object object) {
    if (++lastHandle == objects.length) {
      objects = Arrays.copyOf(objects, 2 * lastHandle);
    }
    objects[lastHandle] = object;
    return lastHandle;
  }
}
