"""Adapts CUDA's Python clients to simt as they are imported. Python runs this file at its start."""

import importlib.machinery
import importlib.util
import os
import sys

# A client's module, and the function that adapts it.
ADAPTERS = {
    "numba.cuda.cudadrv.driver": "simt_numba.keep_linked_ptx",
    "numba.cuda.dispatcher": "simt_numba.keep_lines",
    "pycuda.compiler": "simt_pycuda.keep_ptx",
    "triton.backends.nvidia.compiler": "simt_triton.keep_ptx",
    "triton.backends.nvidia.driver": "simt_triton.replace_torch_cuda",
    "triton.testing": "simt_triton.benchmark_once",
}


class AdaptingFinder:
    """Lets the other finders find a module, and adapts it once it has run."""

    def find_spec(self, name, path, target=None):
        if name not in ADAPTERS:
            return None
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (other.find_spec(name, path, target) for other in others)), None)
        if spec is not None:
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (run(module), adapt(name, module))
        return spec


def adapt(name, module):
    file, function = ADAPTERS[name].split(".")
    try:
        getattr(importlib.import_module(file), function)(module)
    except (AttributeError, ImportError) as error:
        print(f"simt: this version of {name} cannot be adapted: {error}", file=sys.stderr)


def run_hidden_sitecustomize():
    """Runs the user's or the system's file of this name, which this one hides."""
    later = sys.path[sys.path.index(os.path.dirname(__file__)) + 1 :]
    spec = importlib.machinery.PathFinder.find_spec(__name__, later)
    if spec is not None and spec.loader is not None:
        sys.modules[__name__] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[__name__])


sys.meta_path.insert(0, AdaptingFinder())
run_hidden_sitecustomize()
