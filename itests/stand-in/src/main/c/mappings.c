// The driver's functions for memory that processes share. An allocation is a file in memory, and its handle a
// descriptor.
#define _GNU_SOURCE
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "devices.h"

enum { GRANULE = 2 << 20, READ_WRITE = 3, FILE_DESCRIPTOR = 1, RESERVED = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

int cuMemGetAllocationGranularity(uint64_t* granularity, const int* properties, int option) {
  ENTER_CONTEXT(option);
  *granularity = GRANULE;
  return SUCCESS;
}

int cuMemAddressReserve(void** address, uint64_t bytes, uint64_t alignment, void* wanted, uint64_t flags) {
  ENTER_CONTEXT(bytes);
  REQUIRE(bytes % GRANULE == 0, INVALID_VALUE);
  *address = mmap(wanted, bytes, PROT_NONE, RESERVED, -1, 0);
  return *address == MAP_FAILED ? OUT_OF_MEMORY : SUCCESS;
}

int cuMemAddressFree(void* address, uint64_t bytes) {
  ENTER_CONTEXT(bytes);
  return munmap(address, bytes) ? INVALID_VALUE : SUCCESS;
}

int cuMemCreate(int64_t* handle, uint64_t bytes, const int* properties, uint64_t flags) {
  ENTER_CONTEXT(bytes);
  REQUIRE(bytes % GRANULE == 0 && properties[1] == FILE_DESCRIPTOR && properties[3] == current->number, INVALID_VALUE);
  if (current->used + current->cached + bytes > current->total) {
    return OUT_OF_MEMORY;
  }
  *handle = memfd_create("stand-in", MFD_CLOEXEC);
  return ftruncate(*handle, bytes) ? OUT_OF_MEMORY : SUCCESS;
}

int cuMemExportToShareableHandle(int* descriptor, int64_t handle, int type, uint64_t flags) {
  ENTER_CONTEXT(type);
  REQUIRE((*descriptor = dup(handle)) >= 0, INVALID_VALUE);
  return SUCCESS;
}

int cuMemImportFromShareableHandle(int64_t* handle, int64_t descriptor, int type) {
  ENTER_CONTEXT(type);
  REQUIRE((*handle = dup(descriptor)) >= 0, INVALID_VALUE);
  return SUCCESS;
}

int cuMemRelease(int64_t handle) {
  ENTER_CONTEXT(0);
  REQUIRE(close(handle) == 0, INVALID_VALUE);
  return SUCCESS;
}

int cuMemMap(void* address, uint64_t bytes, uint64_t offset, int64_t handle, uint64_t flags) {
  ENTER_CONTEXT(bytes);
  REQUIRE(mmap(address, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, handle, 0) == address, INVALID_VALUE);
  __atomic_fetch_add(&current->used, bytes, __ATOMIC_SEQ_CST);
  return SUCCESS;
}

int cuMemSetAccess(void* address, uint64_t bytes, const int* access, uint64_t count) {
  ENTER_CONTEXT(access[2]);
  REQUIRE(mprotect(address, bytes, access[2] == READ_WRITE ? PROT_READ | PROT_WRITE : PROT_READ) == 0, INVALID_VALUE);
  return SUCCESS;
}

int cuMemUnmap(void* address, uint64_t bytes) {
  ENTER_CONTEXT(bytes);
  REQUIRE(mmap(address, bytes, PROT_NONE, RESERVED | MAP_FIXED, -1, 0) == address, INVALID_VALUE);
  __atomic_fetch_sub(&current->used, bytes, __ATOMIC_SEQ_CST);
  return SUCCESS;
}

int cuMemcpy(void* target, const void* source, uint64_t bytes) {
  ENTER_CONTEXT(bytes);
  memcpy(target, source, bytes);
  return SUCCESS;
}

int cuCtxSynchronize(void) {
  ENTER_CONTEXT(0);
  return SUCCESS;
}
