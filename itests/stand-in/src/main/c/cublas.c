// A cuBLAS that checks its arguments as the documentation asks, and computes only the product that a swap checks.
#include "script.h"

void log_product(int64_t m);

enum { NOT_INITIALIZED = 1, ALLOC_FAILED = 3, BAD_VALUE = 7 };

#define ENTER_WITH(handle)                               \
  do {                                                   \
    ENTER(handle);                                       \
    REQUIRE(is_live(handle, "cublas"), NOT_INITIALIZED); \
  } while (0)

const char* cublasGetStatusName(int status) {
  return status == NOT_INITIALIZED ? "CUBLAS_STATUS_NOT_INITIALIZED"
         : status == ALLOC_FAILED  ? "CUBLAS_STATUS_ALLOC_FAILED"
                                   : "CUBLAS_STATUS_INVALID_VALUE";
}

const char* cublasGetStatusString(int status) { return "the stand-in says so"; }

int cublasCreate_v2(Handle** handle) {
  ENTER(0);
  *handle = new_handle("cublas");
  return SUCCESS;
}

int cublasDestroy_v2(Handle* handle) {
  ENTER_WITH(handle);
  handle->kind = "ended";
  return SUCCESS;
}

int cublasSetMathMode(Handle* handle, int mode) {
  ENTER_WITH(handle);
  return SUCCESS;
}

int cublasSetStream_v2(Handle* handle, Handle* stream) {
  ENTER_WITH(handle);
  REQUIRE(is_live(stream, "stream"), BAD_VALUE);
  handle->size = 0;
  return SUCCESS;
}

int cublasSetWorkspace_v2(Handle* handle, uintptr_t workspace, uint64_t bytes) {
  ENTER_WITH(handle);
  REQUIRE(workspace % 256 == 0, BAD_VALUE);
  handle->size = bytes;
  return SUCCESS;
}

int cublasGemmStridedBatchedEx_64(Handle* handle, int transposes_a, int transposes_b, int64_t m, int64_t n, int64_t k,
                                  const void* alpha, const void* a, int a_type, int64_t a_pitch, int64_t a_spacing,
                                  const void* b, int b_type, int64_t b_pitch, int64_t b_spacing, const void* beta,
                                  void* c, int c_type, int64_t c_pitch, int64_t c_spacing, int64_t count,
                                  int compute_type, int algorithm) {
  ENTER_WITH(handle);
  REQUIRE(handle->size > 0 && alpha && beta && a && b && c && m > 0 && n > 0 && k > 0 && count > 0, BAD_VALUE);
  REQUIRE(a_pitch >= (transposes_a ? k : m) && b_pitch >= (transposes_b ? n : k) && c_pitch >= m, BAD_VALUE);
  log_product(m);
  if (m == 2 && n == 2 && k == 2 && a == b && a_type == 0) {
    const float* x = a;
    for (int i = 0; i < 4; i++) {
      ((float*)c)[i] = x[i % 2] * x[i / 2 * 2] + x[i % 2 + 2] * x[i / 2 * 2 + 1];
    }
  }
  return SUCCESS;
}

TRACED(cublasSetPointerMode_v2)
TRACED(cublasDotcEx_64)
TRACED(cublasAxpyEx_64)
TRACED(cublasNrm2Ex_64)
TRACED(cublasStrsm_v2_64)
TRACED(cublasSsyrk_v2_64)
TRACED(cublasDtrsm_v2_64)
TRACED(cublasDsyrk_v2_64)
TRACED(cublasCtrsm_v2_64)
TRACED(cublasCsyrk_v2_64)
TRACED(cublasZtrsm_v2_64)
TRACED(cublasZsyrk_v2_64)
TRACED(cublasLtMatmul)
TRACED(cublasLtMatmulAlgoGetHeuristic)
TRACED(cublasLtMatmulDescCreate)
TRACED(cublasLtMatmulDescDestroy)
TRACED(cublasLtMatmulDescSetAttribute)
TRACED(cublasLtMatmulPreferenceCreate)
TRACED(cublasLtMatmulPreferenceDestroy)
TRACED(cublasLtMatmulPreferenceSetAttribute)
TRACED(cublasLtMatrixLayoutCreate)
TRACED(cublasLtMatrixLayoutDestroy)
