// The driver as Numba is given it. Numba takes any NAME_v2 for NAME, but these two of CUDA 13 have one more parameter.
// It finds all other functions in libcuda.so.1, on which this library depends.
int cuCtxGetDevice(int *device);
int cuCtxSynchronize(void);

int cuCtxGetDevice_v2(int *device) { return cuCtxGetDevice(device); }

int cuCtxSynchronize_v2(void) { return cuCtxSynchronize(); }
