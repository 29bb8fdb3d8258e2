// The driver's functions for memory. A pool keeps what is freed until it is trimmed, and never reuses it.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "computing.h"
#include "devices.h"

// Each allocation's handle lies this far before it.
enum { HEADER = 512, RELEASE_THRESHOLD = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// A pool's size is all that it holds.
static int allocate(char** address, uint64_t bytes, Handle* pool) {
  pthread_mutex_lock(&lock);
  int fits = current->used + current->cached + bytes <= current->total;
  current->used += fits ? bytes : 0;
  if (pool && fits) {
    pool->size += bytes;
  }
  pthread_mutex_unlock(&lock);
  Handle* header;
  if (!fits || posix_memalign((void**)&header, HEADER, HEADER + bytes)) {
    return OUT_OF_MEMORY;
  }
  *header = (Handle){.kind = "memory", .gpu = current, .size = bytes, .pool = pool};
  *address = (char*)header + HEADER;
  if (COMPUTES) {
    memset(*address, 0xab, bytes < 1 << 20 ? bytes : 1 << 20);  // so that nothing counts on zeros
  } else {
    memset(*address, 0, bytes < 1 << 16 ? bytes : 1 << 16);  // no kernel writes the counts that the host reads back
  }
  return SUCCESS;
}

static int release(char* address, int is_cached) {
  Handle* header = (Handle*)(address - HEADER);
  REQUIRE_OWN(header, "memory");
  pthread_mutex_lock(&lock);
  current->used -= header->size;
  current->cached += is_cached ? header->size : 0;
  if (is_cached) {
    header->pool->cached += header->size;
  }
  pthread_mutex_unlock(&lock);
  free(header);
  return SUCCESS;
}

static int trim(Handle* pool) {
  pthread_mutex_lock(&lock);
  current->cached -= pool->cached;
  pool->size -= pool->cached;
  pool->cached = 0;
  pthread_mutex_unlock(&lock);
  return SUCCESS;
}

int cuMemGetInfo_v2(uint64_t* free_bytes, uint64_t* total) {
  ENTER_CONTEXT(0);
  *free_bytes = current->total - current->used - current->cached;
  *total = current->total;
  return SUCCESS;
}

int cuMemPoolCreate(Handle** pool, const void* properties) {
  ENTER_CONTEXT(0);
  return create(pool, "pool");
}

int cuMemPoolDestroy(Handle* pool) {
  ENTER_CONTEXT(pool);
  REQUIRE_OWN(pool, "pool");
  pool->kind = "ended";
  return trim(pool);
}

int cuMemPoolTrimTo(Handle* pool, uint64_t kept) {
  ENTER_CONTEXT(kept);
  REQUIRE_OWN(pool, "pool");
  return trim(pool);
}

int cuMemPoolSetAttribute(Handle* pool, int attribute, const uint64_t* value) {
  ENTER_CONTEXT(*value);
  REQUIRE_OWN(pool, "pool");
  REQUIRE(attribute == RELEASE_THRESHOLD, INVALID_VALUE);
  return SUCCESS;
}

int cuMemPoolGetAttribute(Handle* pool, int attribute, uint64_t* reserved) {
  ENTER_CONTEXT(attribute);
  REQUIRE_OWN(pool, "pool");
  *reserved = pool->size;
  return SUCCESS;
}

int cuMemAllocFromPoolAsync(char** address, uint64_t bytes, Handle* pool, Handle* stream) {
  REQUIRE_OWN(pool, "pool");
  REQUIRE_OWN(stream, "stream");
  int status = allocate(address, bytes, pool);
  return status ? status : enter(__func__, bytes);
}

int cuMemFreeAsync(char* address, Handle* stream) {
  ENTER_CONTEXT(stream);
  REQUIRE_OWN(stream, "stream");
  return release(address, 1);
}

int cuMemAlloc_v2(char** address, uint64_t bytes) {
  ENTER_CONTEXT(bytes);
  return allocate(address, bytes, NULL);
}

int cuMemFree_v2(char* address) {
  ENTER_CONTEXT(0);
  return release(address, 0);
}

int cuMemHostRegister_v2(char* start, uint64_t bytes, unsigned flags) {
  ENTER_CONTEXT(bytes);
  REQUIRE(start && bytes, INVALID_VALUE);
  return SUCCESS;
}

// The pages are not zero, as the driver's need not be.
int cuMemHostAlloc(char** start, uint64_t bytes, unsigned flags) {
  ENTER_CONTEXT(bytes);
  *start = memset(malloc(bytes), 0xab, bytes);
  return SUCCESS;
}

int cuMemFreeHost(char* start) {
  ENTER_CONTEXT(0);
  free(start);
  return SUCCESS;
}

int cuMemHostGetDevicePointer_v2(char** address, char* start, unsigned flags) {
  ENTER_CONTEXT(0);
  *address = start;
  return SUCCESS;
}

int cuMemHostUnregister(char* start) {
  ENTER_CONTEXT(0);
  return SUCCESS;
}

int cuMemcpyAsync(char* target, const char* source, uint64_t bytes, Handle* stream) {
  ENTER_CONTEXT(stream);
  REQUIRE_OWN(stream, "stream");
  REQUIRE(target + bytes <= source || source + bytes <= target, INVALID_VALUE);
  if (COMPUTES) {
    enqueue(stream, (Work){.source = source, .target = target, .bytes = bytes});
  } else {
    memcpy(target, source, bytes);
  }
  return SUCCESS;
}

// Unless it computes, it touches nothing beyond the start, so that a huge array costs the host no memory.
int cuMemsetD8Async(char* start, unsigned char value, uint64_t bytes, Handle* stream) {
  ENTER_CONTEXT(bytes);
  REQUIRE_OWN(stream, "stream");
  if (COMPUTES) {
    enqueue(stream, (Work){.target = start, .bytes = bytes, .value = value});
  } else {
    memset(start, value, bytes < 1 << 20 ? bytes : 1 << 20);
  }
  return SUCCESS;
}
