package org.simt.runtime.system;

/** One direction of a link. It carries what it is given in turn, so its users share its rate. */
final class Channel {
  private final double picosecondsPerByte;
  private long freeAt;

  Channel(double gigabytesPerSecond) {
    picosecondsPerByte = Picoseconds.perByte(gigabytesPerSecond);
  }

  /** Queues bytes at a time, and returns when the last has passed. */
  long carry(long time, long bytes) {
    freeAt = Math.max(time, freeAt) + Math.round((double) bytes * picosecondsPerByte);
    return freeAt;
  }
}
