// Lets show.h's macros take calls of the driver API too, and adds ways to print what a call gives back.
#pragma once
#include <sys/wait.h>
#include <unistd.h>

#include <cuda.h>

#include "show.h"

inline const char *cudaGetErrorName(CUresult result) {
    const char *name = "?";
    cuGetErrorName(result, &name);
    return name;
}

inline void must(CUresult result, const char *call) {
    if (result == CUDA_SUCCESS) return;
    printf("FAILED %s -> %s\n", call, cudaGetErrorName(result));
    exit(99);
}

inline void forget(cudaError_t) { cudaGetLastError(); }

inline void forget(CUresult) {}

// Prints the call and the name of what it returned, and then `value` if it succeeded.
#define GET(value, ...)                                                   \
    do {                                                                  \
        auto result_ = __VA_ARGS__;                                       \
        printf("%s -> %s", #__VA_ARGS__, cudaGetErrorName(result_));      \
        if (result_ == 0) printf(", %s = %lld", #value, (long long)(value)); \
        printf("\n");                                                     \
        forget(result_);                                                  \
    } while (0)

// Runs `part` in a process of its own, and prints how that ended.
template <class Part> void apart(const char *title, Part part) {
    printf("== %s\n", title);
    fflush(stdout);
    if (fork() == 0) {
        part();
        exit(0);
    }
    int status;
    wait(&status);
    if (status != 0) printf("ended with %s %d\n", WIFEXITED(status) ? "status" : "signal", WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
}
