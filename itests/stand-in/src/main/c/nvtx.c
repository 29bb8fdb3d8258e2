// An NVTX that traces the length of each range's name.
#include <string.h>

#include "script.h"

int nvtxRangePushA(const char* name) { return enter(__func__, strlen(name)); }

TRACED(nvtxRangePop)
