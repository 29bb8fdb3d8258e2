// A cuTensorNet that has only its version.
#include "script.h"

uint64_t cutensornetGetVersion(void) { return 20901; }
