// CUDA C's built-ins for the host's C++ compiler. It includes no system header, which would take most of the time.
#include "emulator.h"

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ static
#define threadIdx (emulated::gpu->thread)
#define blockIdx (emulated::gpu->block)
#define blockDim (emulated::gpu->block_size)
#define gridDim (emulated::gpu->grid_size)

using size_t = decltype(sizeof 0);

struct alignas(8) uint2 {
  unsigned x, y;
};
struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

#define UNARY(name)                \
  extern "C" double name(double);  \
  extern "C" float name##f(float); \
  inline float name(float x) { return name##f(x); }
#define BINARY(name)                      \
  extern "C" double name(double, double); \
  extern "C" float name##f(float, float); \
  inline float name(float x, float y) { return name##f(x, y); }
UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(ceil)
UNARY(cos)
UNARY(cosh)
UNARY(erf)
UNARY(erfc)
UNARY(exp)
UNARY(expm1)
UNARY(fabs)
UNARY(floor)
UNARY(lgamma)
UNARY(log)
UNARY(log10)
UNARY(log1p)
UNARY(log2)
UNARY(rint)
UNARY(sin)
UNARY(sinh)
UNARY(sqrt)
UNARY(tan)
UNARY(tanh)
UNARY(trunc)
BINARY(atan2)
BINARY(copysign)
BINARY(fmod)
BINARY(hypot)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)
#undef UNARY
#undef BINARY
// The C library's own is less exact than CUDA's.
extern "C" long double cbrtl(long double);
inline double cbrt(double x) { return cbrtl(x); }
// The C library lacks these. The inverses halve the range of a double's bits, which have its order.
extern "C" long double erfl(long double);
extern "C" long double erfcl(long double);
template <class IsBelow>
double first_not_below(IsBelow is_below) {
  union {
    long long bits;
    double value;
  } low = {0}, middle;
  for (long long high = 0x7ffll << 52; low.bits < high;) {
    middle.bits = low.bits + (high - low.bits) / 2;
    is_below(middle.value) ? low.bits = middle.bits + 1 : high = middle.bits;
  }
  return low.value;
}
inline long double upper_tail(double x) { return erfcl(x * 0.707106781186547524401L) / 2; }
inline double normcdf(double x) { return upper_tail(-x); }
inline double normcdfinv(double p) {
  const double tail = p < 0.5 ? p : 1 - p;
  const double x = first_not_below([=](double x) {
    return tail == 0 || (tail < 0.25 ? upper_tail(x) > tail : erfl(x * 0.707106781186547524401L) < 1 - 2 * tail);
  });
  return tail >= 0 ? copysign(x, p - 0.5) : __builtin_nan("");
}
inline double erfinv(double y) {
  const double size = fabs(y);
  const double x =
      first_not_below([=](double x) { return size == 1 || (size > 0.5 ? erfcl(x) > 1 - size : erfl(x) < size); });
  return size <= 1 ? copysign(x, y) : __builtin_nan("");
}
inline float normcdff(float x) { return normcdf(x); }
inline float normcdfinvf(float p) { return normcdfinv(p); }
inline float erfinvf(float y) { return erfinv(y); }
extern "C" double scalbn(double, int);
extern "C" float scalbnf(float, int);

namespace emulated {
static const Emulator* gpu;

template <class To, class From>
To bits_as(From from) {
  To to{};
  __builtin_memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

inline unsigned lanes_that_agree(bool vote) {
  const unsigned long long* votes = gpu->exchange(vote);
  unsigned lanes = 0;
  for (int i = 0; i < 32; i++) {
    lanes |= unsigned(votes[i] == vote) << i;
  }
  return lanes;
}

// PTX's conversions, named by their rounding and types. Those of float16 give one NaN for all.
inline float cvt__f32_f16(unsigned short half) {
  const int exponent = half >> 10 & 31, digits = half & 1023;
  const float size = exponent == 31 ? __builtin_inff() : scalbnf(exponent ? digits + 1024 : 2 * digits, exponent - 25);
  return exponent == 31 && digits ? bits_as<float>(0x7fffffff) : half >> 15 ? -size : size;
}

inline unsigned short cvt_rn_f16_f64(double x) {
  const int exponent = fabs(x) < 0x1p-14 ? -14 : __builtin_ilogb(x);
  const int size = fabs(x) < 65520 ? ((exponent + 14) << 10) + int(rint(scalbn(fabs(x), 10 - exponent))) : 0x7c00;
  return x != x ? 0x7fff : size | (__builtin_signbit(x) ? 0x8000 : 0);
}

inline unsigned short cvt_rn_f16_f32(float x) { return cvt_rn_f16_f64(x); }
inline unsigned short add_f16(unsigned short x, unsigned short y) {
  return cvt_rn_f16_f64(double(cvt__f32_f16(x)) + cvt__f32_f16(y));
}
inline unsigned short sub_f16(unsigned short x, unsigned short y) {
  return cvt_rn_f16_f64(double(cvt__f32_f16(x)) - cvt__f32_f16(y));
}
inline unsigned short mul_f16(unsigned short x, unsigned short y) {
  return cvt_rn_f16_f64(double(cvt__f32_f16(x)) * cvt__f32_f16(y));
}

inline long long cvt_rzi_s64_f64(double x) {
  return x >= 0x1p63 ? ~0ull >> 1 : x > -0x1p63 ? (long long)x : 1ull << 63;
}
inline long long cvt_rzi_s64_f32(float x) { return cvt_rzi_s64_f64(x); }
inline int cvt_rzi_s32_f64(double x) { return x >= 0x1p31 ? ~0u >> 1 : x > -0x1p31 ? int(x) : 1u << 31; }
inline int cvt_rzi_s32_f32(float x) { return x != x ? 0 : cvt_rzi_s32_f64(x); }

template <class T>
T argument(int index) {
  T value;
  __builtin_memcpy(&value, gpu->arguments[index], sizeof value);
  return value;
}

template <int... INDICES>
struct Indices {
  template <class... Parameters>
  static void call(void (*kernel)(Parameters...)) {
    if constexpr (sizeof...(INDICES) < sizeof...(Parameters)) {
      Indices<INDICES..., sizeof...(INDICES)>::call(kernel);
    } else {
      kernel(argument<Parameters>(INDICES)...);
    }
  }
};

template <auto KERNEL>
void enter(const Emulator* emulator) {
  gpu = emulator;
  Indices<>::call(KERNEL);
}

template <class T, class Change>
T update(T* target, Change change) {
  const T old = *target;
  *target = change(old);
  return old;
}
}  // namespace emulated

inline void __syncthreads() { emulated::gpu->barrier(); }
inline void __syncwarp() { emulated::gpu->exchange(0); }

template <class T>
T __shfl_sync(unsigned, T value, int lane) {
  return emulated::bits_as<T>(emulated::gpu->exchange(emulated::bits_as<unsigned long long>(value))[lane & 31]);
}

template <class T, class U>
T atomicAdd(T* target, U value) {
  return emulated::update(target, [=](T old) { return old + T(value); });
}
template <class T>
T atomicMin(T* target, T value) {
  return emulated::update(target, [=](T old) { return value < old ? value : old; });
}
template <class T>
T atomicMax(T* target, T value) {
  return emulated::update(target, [=](T old) { return value > old ? value : old; });
}
template <class T, class U, class V>
T atomicCAS(T* target, U expected, V value) {
  return emulated::update(target, [=](T old) { return old == T(expected) ? T(value) : old; });
}

inline float __fdividef(float x, float y) { return x / y; }

template <class T>
T __ldg(const T* source) {
  return *source;
}
template <class T>
T min(T x, T y) {
  return x < y ? x : y;
}
template <class T>
T max(T x, T y) {
  return x > y ? x : y;
}

template <class T>
bool signbit(T x) {
  return __builtin_signbit(x);
}
template <class T>
bool isfinite(T x) {
  return __builtin_isfinite(x);
}
template <class T>
bool isinf(T x) {
  return __builtin_isinf(x);
}

// Unlike C's, these two take the negative zero for the lesser one.
template <class T>
T fmax(T x, T y) {
  return y != y || x > y || (x == y && !signbit(x)) ? x : y;
}
template <class T>
T fmin(T x, T y) {
  return y != y || x < y || (x == y && signbit(x)) ? x : y;
}

inline float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
inline double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
inline float __fmaf_rn(float x, float y, float z) { return fma(x, y, z); }
inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

inline float __uint_as_float(unsigned x) { return emulated::bits_as<float>(x); }
inline float __int_as_float(int x) { return emulated::bits_as<float>(x); }
inline unsigned __float_as_uint(float x) { return emulated::bits_as<unsigned>(x); }
inline int __float_as_int(float x) { return emulated::bits_as<int>(x); }
inline double __longlong_as_double(long long x) { return emulated::bits_as<double>(x); }
inline long long __double_as_longlong(double x) { return emulated::bits_as<long long>(x); }

inline long long clock64() {
  static long long ticks;
  return ++ticks;
}
inline unsigned __umulhi(unsigned x, unsigned y) { return 1ull * x * y >> 32; }
inline long long __mul64hi(long long x, long long y) { return __int128(x) * y >> 64; }
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
  return (1ull * high << 32 | low) >> by % 32;
}
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }

inline unsigned long long __brevll(unsigned long long x) {
  unsigned long long reversed = 0;
  for (int i = 0; i < 64; i++) {
    reversed = reversed << 1 | (x >> i & 1);
  }
  return reversed;
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }
