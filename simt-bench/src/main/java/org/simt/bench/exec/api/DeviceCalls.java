package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.simt.bench.exec.channel.Library;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.Settings;
import org.simt.runtime.system.DeviceAttribute;

/** What the GPUs are, and which of them reach each other. */
final class DeviceCalls {
  private static final int VERSION_12 = 12_090;
  private static final int VERSION_13 = 13_000;
  private static final int ATOMIC_OPERATIONS = 13;
  private static final int SM_RESOURCE = 1;
  private static final int RESOURCE_BYTES = 144;
  private static final int RESOURCE_UNION_AT = 96;
  private static final String BUS_ID = "%04X:%02X:%02X.0";
  private static final Pattern ANY_BUS_ID =
      Pattern.compile(
          "(?:(\\p{XDigit}{1,7}|0\\p{XDigit}{7}):)?(\\p{XDigit}{1,2}):(\\p{XDigit}{1,2})(?:\\.0)?");

  /** By {@code cudaDeviceP2PAttr}, from 1: a rank, access, atomics, arrays, only some atomics. */
  private static final List<Integer> PEER_ATTRIBUTES = List.of(0, 1, 1, 1, 0);

  private DeviceCalls() {}

  @Serves(
      value = {"cudaDriverGetVersion", "cuDriverGetVersion"},
      when = Serves.When.ALWAYS)
  static void getDriverVersion(Call call, Pointer version) {
    version.putInt(VERSION_13);
  }

  @Serves(value = "cudaRuntimeGetVersion", when = Serves.When.ALWAYS)
  static void getRuntimeVersion(Call call, Pointer version) {
    version.putInt(call.library() == Library.RUNTIME_12 ? VERSION_12 : VERSION_13);
  }

  @Serves("cuDeviceGetCount")
  static void getCount(Call call, Pointer count) {
    count.putInt(count(call));
  }

  /** The runtime remembers it, so that even a forked child is told. */
  @Serves(value = "cudaGetDeviceCount", when = Serves.When.ALWAYS)
  static void getRuntimeCount(Call call, Pointer count) {
    if (!call.process().isForked()) {
      call.process().initialize();
    }
    getCount(call, count);
  }

  @Serves("cuDeviceGet")
  static void get(Call call, Pointer device, int ordinal) {
    device.putInt(call.process().primary(ordinal).device());
  }

  /** The GPUs are all alike. */
  @Serves("cudaChooseDevice")
  static void choose(Call call, Pointer device, Pointer wanted) {
    CudaError.INVALID_VALUE.unless(!wanted.isNull());
    device.putInt(0);
  }

  @Serves("cudaSetValidDevices")
  static void setValidDevices(Call call, Pointer devices, int length) {
    CudaError.INVALID_VALUE.unless(length >= 0 && length <= count(call));
    for (int i = length - 1; i >= 0; i--) {
      call.process().primary(devices.plus((long) i * Integer.BYTES).getInt());
    }
    if (length > 0 && call.thread().contexts().isEmpty()) {
      call.thread().setContext(call.process().primary(devices.getInt()));
    }
  }

  @Serves({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"})
  static void getAttribute(Call call, Pointer value, int attribute, int device) {
    CudaContext gpu = call.process().primary(device);
    value.putInt(
        gpu.attribute(
            DeviceAttribute.numbered(attribute).orElseThrow(CudaError.INVALID_VALUE::exception)));
  }

  @Serves({"cudaGetDeviceProperties@13", "cudaGetDeviceProperties_v2"})
  static void getProperties(Call call, Pointer properties, int device) {
    int runtime = call.library() == Library.RUNTIME_12 ? 12 : 13;
    properties.write(DeviceStructs.properties(config(call, device), device, runtime));
  }

  @Serves("cuDeviceGetProperties")
  static void getOldProperties(Call call, Pointer properties, int device) {
    properties.write(
        DeviceStructs.oldProperties(Settings.of(config(call, device).values()), device));
  }

  @Serves("cuDeviceComputeCapability")
  static void getCapability(Call call, Pointer major, Pointer minor, int device) {
    major.putInt(
        call.process().primary(device).attribute(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR));
    minor.putInt(
        call.process().primary(device).attribute(DeviceAttribute.COMPUTE_CAPABILITY_MINOR));
  }

  @Serves("cuDeviceGetName")
  static void getName(Call call, Pointer name, int room, int device) {
    name.putText(DeviceStructs.name(config(call, device)), room);
  }

  @Serves("cuDeviceGetUuid*")
  static void getUuid(Call call, Pointer uuid, int device) {
    uuid.write(DeviceStructs.uuid(config(call, device), device));
  }

  @Serves("cuDeviceTotalMem_v2")
  static void getCapacity(Call call, Pointer bytes, int device) {
    bytes.putLong(call.process().primary(device).gpu().capacityBytes());
  }

  @Serves({"cudaDeviceGetPCIBusId", "cuDeviceGetPCIBusId"})
  static void getBusId(Call call, Pointer text, int room, int device) {
    String id = busId(call.process().primary(device));
    text.putText(id, room);
    CudaError.INVALID_VALUE.unless(room > id.length());
  }

  @Serves({"cudaDeviceGetByPCIBusId", "cuDeviceGetByPCIBusId"})
  static void findByBusId(Call call, Pointer device, Pointer text) {
    Matcher parts = ANY_BUS_ID.matcher(text.getText());
    CudaError.INVALID_VALUE.unless(parts.matches());
    String id =
        BUS_ID.formatted(
            IntStream.rangeClosed(1, 3)
                .mapToObj(i -> parts.group(i) == null ? 0 : Integer.parseInt(parts.group(i), 16))
                .toArray());
    device.putInt(
        IntStream.range(0, count(call))
            .filter(each -> busId(call.process().primary(each)).equals(id))
            .findFirst()
            .orElseThrow(CudaError.INVALID_DEVICE::exception));
  }

  @Serves({"cudaDeviceCanAccessPeer", "cuDeviceCanAccessPeer"})
  static void canAccessPeer(Call call, Pointer can, int device, int peer) {
    can.putInt(call.process().primary(device) == call.process().primary(peer) ? 0 : 1);
  }

  @Serves({"cudaDeviceGetP2PAttribute", "cuDeviceGetP2PAttribute"})
  static void getPeerAttribute(Call call, Pointer value, int attribute, int device, int peer) {
    CudaError.INVALID_DEVICE.unless(call.process().primary(device) != call.process().primary(peer));
    CudaError.INVALID_VALUE.unless(attribute >= 1 && attribute <= PEER_ATTRIBUTES.size());
    value.putInt(PEER_ATTRIBUTES.get(attribute - 1));
  }

  /** The link to the host has no atomic operations of its own. */
  @Serves({"cudaDeviceGetHostAtomicCapabilities", "cuDeviceGetHostAtomicCapabilities"})
  static void getHostAtomics(Call call, Pointer able, Pointer operations, int count, int device) {
    call.process().primary(device);
    CudaError.INVALID_VALUE.unless(count > 0);
    for (long at = 0; at < (long) count * Integer.BYTES; at += Integer.BYTES) {
      int operation = operations.plus(at).getInt();
      CudaError.INVALID_VALUE.unless(operation >= 0 && operation < ATOMIC_OPERATIONS);
      able.plus(at).putInt(0);
    }
  }

  /** No other device writes to a GPU. */
  @Serves({"cudaDeviceFlushGPUDirectRDMAWrites", "cuFlushGPUDirectRDMAWrites"})
  static void flushRemoteWrites(Call call) {
    call.context();
  }

  /** Only a context under MPS can be kept to some of the SMs. */
  @Serves("cuDeviceGetExecAffinitySupport")
  static void getAffinitySupport(Call call, Pointer supported, int type, int device) {
    call.process().primary(device);
    CudaError.INVALID_VALUE.unless(type == 0);
    supported.putInt(0);
  }

  /** The SMs, the fewest that a part of the GPU can have, and the step in which parts grow. */
  @Serves("cuDeviceGetDevResource")
  static void getSms(Call call, int device, Pointer resource, int type) {
    int count = call.process().primary(device).attribute(DeviceAttribute.MULTIPROCESSOR_COUNT);
    CudaError.INVALID_VALUE.unless(type == SM_RESOURCE);
    int capability = call.process().capability();
    int step = capability >= 90 ? 8 : 2;
    ByteBuffer struct = Pointer.buffer(RESOURCE_BYTES).putInt(type).position(RESOURCE_UNION_AT);
    resource.write(struct.putInt(count).putInt(capability / 10 == 8 ? 4 : step).putInt(step));
  }

  /** Kernels reach a peer's memory without this too. */
  @Serves({"cudaDeviceEnablePeerAccess", "cuCtxEnablePeerAccess"})
  static void enablePeer(Call call, long peer, int flags) {
    CudaContext context = call.context();
    CudaContext other = CopyCalls.peerOf(call, peer);
    CudaError.INVALID_VALUE.unless(flags == 0);
    CudaError.PEER_ACCESS_UNSUPPORTED.unless(other.device() != context.device());
    CudaError.PEER_ACCESS_ALREADY_ENABLED.unless(context.peers().add(other));
  }

  @Serves({"cudaDeviceDisablePeerAccess", "cuCtxDisablePeerAccess"})
  static void disablePeer(Call call, long peer) {
    CudaError.PEER_ACCESS_NOT_ENABLED.unless(
        call.context().peers().remove(CopyCalls.peerOf(call, peer)));
  }

  private static int count(Call call) {
    return call.process().driver().contexts().size();
  }

  private static GpuConfig config(Call call, int device) {
    return call.process().primary(device).gpu().config();
  }

  private static String busId(CudaContext gpu) {
    return BUS_ID.formatted(
        gpu.attribute(DeviceAttribute.PCI_DOMAIN_ID),
        gpu.attribute(DeviceAttribute.PCI_BUS_ID),
        gpu.attribute(DeviceAttribute.PCI_DEVICE_ID));
  }
}
