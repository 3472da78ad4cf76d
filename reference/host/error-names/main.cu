#include "../calls.h"

int main() {
    for (int code = -1; code <= 10001; code++) {
        const char *name = cudaGetErrorName((cudaError_t)code);
        if (code < 0 || strcmp(name, "unrecognized error code") != 0) printf("%d %s: %s\n", code, name, cudaGetErrorString((cudaError_t)code));
    }
    const char *name, *text;
    for (int code = 0; code <= 10001; code++)
        if (cuGetErrorName((CUresult)code, &name) == CUDA_SUCCESS && cuGetErrorString((CUresult)code, &text) == CUDA_SUCCESS)
            printf("%d %s: %s\n", code, name, text);
    name = text = "";
    SHOW(cuGetErrorName((CUresult)12345, &name));
    SHOW(cuGetErrorString((CUresult)12345, &text));
    VALUE(name == nullptr && text == nullptr);
}
