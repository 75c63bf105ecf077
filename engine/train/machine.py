"""Chooses the fastest settings that this machine supports."""

import ctypes
import platform

import torch

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def best_precision(device: str) -> str:
    if device.startswith("cuda"):
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float32"
    if not torch.cpu._is_avx512_bf16_supported():
        return "float32"
    return "int8" if torch.cpu._is_vnni_supported() else "bfloat16"


def keep_freed_memory() -> None:
    """Stops glibc from returning activations to the kernel, only to fault them in again every step."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_MAX, 0)
        libc.mallopt(M_TRIM_THRESHOLD, -1)
