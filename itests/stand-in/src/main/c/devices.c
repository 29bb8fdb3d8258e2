// The driver's functions for itself, its GPUs and their contexts.
#include "devices.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef GPUS
#define GPUS "9.0:1024"
#endif

enum {
  MOST_GPUS = 8,
  CAPABILITY_MAJOR = 75,
  CAPABILITY_MINOR = 76,
  SHARED_BYTES = 97,
  SAME_HOST_ADDRESSES = 91,
  MAPS_MEMORY = 102,
  SHARES_BY_DESCRIPTORS = 103,
  SUPPORTS_POOLS = 115
};

_Thread_local Gpu* current;
static Gpu gpus[MOST_GPUS];
static int count;

// A GPU's UUID starts with its number.
static int is_visible(const char* visible, int number) {
  if (visible && (!strncmp(visible, "GPU-", 4) || !strncmp(visible, "MIG-", 4))) {
    return visible[4] == '0' + number;
  }
  return !visible || strchr(visible, '0' + number);
}

static void list_gpus(void) {
  const char* text = setting("STAND_IN_GPUS", GPUS);
  const char* visible = getenv("CUDA_VISIBLE_DEVICES");
  int major, minor, mebibytes, length;
  for (int number = 0; count < MOST_GPUS && sscanf(text, " %d.%d:%d%n", &major, &minor, &mebibytes, &length) == 3;
       number++) {
    text += length;
    if (is_visible(visible, number)) {
      gpus[count++] = (Gpu){.number = number, .major = major, .minor = minor, .total = (uint64_t)mebibytes << 20};
    }
  }
}

#define ENTER_DEVICE(device)                                \
  do {                                                      \
    ENTER(device);                                          \
    REQUIRE(device >= 0 && device < count, INVALID_DEVICE); \
  } while (0)

int cuInit(unsigned flags) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  ENTER(flags);
  pthread_once(&once, list_gpus);
  return count ? SUCCESS : NO_DEVICE;
}

int cuDriverGetVersion(int* version) {
  ENTER(0);
  *version = atoi(setting("STAND_IN_VERSION", "13000"));
  return SUCCESS;
}

int cuGetErrorName(int status, const char** name) {
  *name = status == OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY"
          : status == 700         ? "CUDA_ERROR_ILLEGAL_ADDRESS"
                                  : "CUDA_ERROR_UNKNOWN";
  return SUCCESS;
}

int cuGetErrorString(int status, const char** text) {
  *text = "the stand-in says so";
  return SUCCESS;
}

int cuDeviceGetCount(int* result) {
  ENTER(0);
  *result = count;
  return SUCCESS;
}

int cuDeviceGet(int* device, int ordinal) {
  ENTER_DEVICE(ordinal);
  *device = ordinal;
  return SUCCESS;
}

int cuDeviceGetName(char* name, int length, int device) {
  ENTER_DEVICE(device);
  snprintf(name, length, "Stand-in GPU %d", gpus[device].number);
  return SUCCESS;
}

int cuDeviceGetUuid_v2(char* uuid, int device) {
  ENTER_DEVICE(device);
  for (int i = 0; i < 16; i++) {
    uuid[i] = 16 * gpus[device].number + i;
  }
  return SUCCESS;
}

int cuDeviceTotalMem_v2(uint64_t* bytes, int device) {
  ENTER_DEVICE(device);
  *bytes = gpus[device].total;
  return SUCCESS;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  ENTER_DEVICE(device);
  switch (attribute) {
    case CAPABILITY_MAJOR:
      *value = gpus[device].major;
      return SUCCESS;
    case CAPABILITY_MINOR:
      *value = gpus[device].minor;
      return SUCCESS;
    case SHARED_BYTES:
      *value = 96 << 10;
      return SUCCESS;
    case SAME_HOST_ADDRESSES:
    case MAPS_MEMORY:
    case SHARES_BY_DESCRIPTORS:
      *value = atoi(setting("STAND_IN_SHARING", "1"));
      return SUCCESS;
    case SUPPORTS_POOLS:
      *value = atoi(setting("STAND_IN_POOLS", "1"));
      return SUCCESS;
    default:
      return refuse(__func__, INVALID_VALUE);
  }
}

int cuDevicePrimaryCtxRetain(Gpu** context, int device) {
  ENTER_DEVICE(device);
  *context = &gpus[device];
  gpus[device].retained++;
  return SUCCESS;
}

int cuDevicePrimaryCtxRelease_v2(int device) {
  ENTER_DEVICE(device);
  REQUIRE(gpus[device].retained-- > 0, INVALID_CONTEXT);
  return SUCCESS;
}

// Not traced, since it comes before every other call.
int cuCtxSetCurrent(Gpu* context) {
  current = context;
  return SUCCESS;
}

int cuDevicePrimaryCtxRelease(int device) { return cuDevicePrimaryCtxRelease_v2(device); }
