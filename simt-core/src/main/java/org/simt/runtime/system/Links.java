package org.simt.runtime.system;

import static org.simt.runtime.system.Picoseconds.ofMicroseconds;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.config.parameter.MemoryParameters;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.runtime.system.Entry.Kind;

/**
 * The routes of one GPU. Its peers are all behind one switch, so it has one channel to them and one
 * from them.
 */
final class Links {
  final Route upload;
  final Route download;
  final Route pageableUpload;
  final Route pageableDownload;
  final Route withinHost;
  final Route withinGpu;
  final Route fill;

  private final Channel fromHost;
  private final Channel toHost;
  private final Channel fromPeers;
  private final Channel toPeers;
  private final boolean hasPeerLink;
  private final long peerLatency;
  private final Map<Links, Route> peers = new HashMap<>();

  Links(Settings gpu) {
    fromHost = new Channel(gpu.get(SystemParameters.UPLOAD_GBPS));
    toHost = new Channel(gpu.get(SystemParameters.DOWNLOAD_GBPS));
    long up = ofMicroseconds(gpu.get(SystemParameters.UPLOAD_LATENCY_US));
    long down = ofMicroseconds(gpu.get(SystemParameters.DOWNLOAD_LATENCY_US));
    upload = new Route(Kind.UPLOAD, up, List.of(fromHost));
    download = new Route(Kind.DOWNLOAD, down, List.of(toHost));

    Channel staging = new Channel(gpu.get(SystemParameters.PAGEABLE_UPLOAD_GBPS));
    Channel unstaging = new Channel(gpu.get(SystemParameters.PAGEABLE_DOWNLOAD_GBPS));
    long handOver = ofMicroseconds(gpu.get(SystemParameters.PAGEABLE_DOWNLOAD_US));
    pageableUpload = new Route(Kind.UPLOAD, up, List.of(staging, fromHost));
    pageableDownload = new Route(Kind.DOWNLOAD, down + handOver, List.of(toHost, unstaging));
    withinHost = new Route(Kind.LOCAL_COPY, 0, List.of(staging));

    // DRAM transfers on both edges of its clock, and a copy passes its bus twice.
    double dramGbps =
        2e-3
            * gpu.get(MemoryParameters.DRAM_CLOCK_MHZ)
            * gpu.get(MemoryParameters.DRAM_BUS_BITS)
            / Byte.SIZE;
    withinGpu = new Route(Kind.LOCAL_COPY, down, List.of(new Channel(dramGbps / 2)));
    fill = new Route(Kind.FILL, down, List.of(new Channel(dramGbps)));

    int peerGbps = gpu.get(SystemParameters.PEER_GBPS);
    hasPeerLink = peerGbps > 0;
    fromPeers = hasPeerLink ? new Channel(peerGbps) : fromHost;
    toPeers = hasPeerLink ? new Channel(peerGbps) : toHost;
    peerLatency = ofMicroseconds(gpu.get(SystemParameters.PEER_LATENCY_US));
  }

  /** The route from this GPU's memory to another's, or to itself. */
  Route to(Links target) {
    Route route = target == this ? withinGpu : peers.get(target);
    if (route == null) {
      route =
          hasPeerLink && target.hasPeerLink
              ? new Route(Kind.PEER_COPY, peerLatency, List.of(toPeers, target.fromPeers))
              : new Route(
                  Kind.PEER_COPY,
                  download.latency() + target.upload.latency(),
                  List.of(toHost, target.fromHost));
      peers.put(target, route);
    }
    return route;
  }
}
