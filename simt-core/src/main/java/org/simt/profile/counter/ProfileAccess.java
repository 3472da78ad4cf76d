package org.simt.profile.counter;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets the driver make a profile, and reports read the measurements behind one. The profile's own
 * package is exported to users, so it has no public method for either. Its class grants this access
 * as it is initialised, as the JDK's classes do with their shared secrets.
 *
 * @param <P> the class of profiles, which lies above this package
 */
public abstract class ProfileAccess<P> {
  private static volatile @Nullable ProfileAccess<?> granted;

  /** Called by the class of profiles, once. */
  public static void grant(ProfileAccess<?> access) {
    granted = access;
  }

  /** Returns the access that the class of profiles grants. */
  @SuppressWarnings("unchecked") // There is one such class.
  public static <P> ProfileAccess<P> to(Class<P> profiles) {
    if (granted == null) {
      try {
        MethodHandles.lookup().ensureInitialized(profiles);
      } catch (IllegalAccessException e) {
        throw new IllegalArgumentException(profiles + " is not public", e);
      }
    }
    return (ProfileAccess<P>) Objects.requireNonNull(granted);
  }

  public abstract P profileOf(Measurements measurements);

  public abstract Measurements measurementsOf(P profile);
}
