// The same tests as C++.
#include "c_vector.c"  // NOLINT(bugprone-suspicious-include)
