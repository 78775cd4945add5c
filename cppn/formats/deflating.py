"""The quickest zlib that this machine has."""

try:
    from isal import isal_zlib as quick_zlib
except ModuleNotFoundError:  # it has no wheel for Windows on Arm, where zlib does the same, slower
    import zlib as quick_zlib  # type: ignore[no-redef]

__all__ = ["quick_zlib"]
