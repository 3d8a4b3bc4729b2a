// The register calls of the C API, as C++ overloads.
#include "c_registers.c"  // NOLINT(bugprone-suspicious-include)
