// The same tests as C++.
#include "c_api_crosslane.c"  // NOLINT(bugprone-suspicious-include)
