import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoad;

import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** y = a*x + y through JCuda's driver API. Its argument is the PTX file that has the kernel. */
public final class Saxpy {
  private static final int COUNT = 100_000;
  private static final int BLOCK = 256;

  public static void main(String[] args) {
    JCudaDriver.setExceptionsEnabled(true);
    cuInit(0);
    var device = new CUdevice();
    cuDeviceGet(device, 0);
    var context = new CUcontext();
    cuCtxCreate(context, 0, device);

    var module = new CUmodule();
    cuModuleLoad(module, args[0]);
    var saxpy = new CUfunction();
    cuModuleGetFunction(saxpy, module, "saxpy");

    float[] values = new float[COUNT];
    for (int i = 0; i < COUNT; i++) {
      values[i] = i;
    }
    CUdeviceptr x = toDevice(values);
    CUdeviceptr y = toDevice(values);
    Pointer parameters =
        Pointer.to(
            Pointer.to(new int[] {COUNT}),
            Pointer.to(new float[] {2}),
            Pointer.to(x),
            Pointer.to(y));
    int blocks = (COUNT + BLOCK - 1) / BLOCK;
    cuLaunchKernel(saxpy, blocks, 1, 1, BLOCK, 1, 1, 0, null, parameters, null);
    cuMemcpyDtoH(Pointer.to(values), y, (long) COUNT * Float.BYTES);
    cuCtxDestroy(context);

    for (int i = 0; i < COUNT; i++) {
      if (values[i] != 3f * i) {
        throw new AssertionError("y[" + i + "] is " + values[i] + ", not " + 3f * i);
      }
    }
    System.out.println("all " + COUNT + " values of y are right");
  }

  private static CUdeviceptr toDevice(float[] values) {
    long bytes = (long) values.length * Float.BYTES;
    var copy = new CUdeviceptr();
    cuMemAlloc(copy, bytes);
    cuMemcpyHtoD(copy, Pointer.to(values), bytes);
    return copy;
  }
}
